import { readRun, type Run } from '../run-file.ts'

const KEY = 'twofold/last-benchmark'

/** The latest benchmark run of this browser, if it has one that this version can read. */
export function lastRun(): Run | undefined {
  try {
    const stored = localStorage.getItem(KEY)
    return stored === null ? undefined : readRun(stored)
  } catch {
    return undefined
  }
}

function storedVersion(): number {
  try {
    return Number(JSON.parse(localStorage.getItem(KEY) ?? '').version)
  } catch {
    return 0
  }
}

/** A run that a newer version of Twofold stored stays. */
export function saveLastRun(run: Run): void {
  if (storedVersion() > run.version) return
  try {
    localStorage.setItem(KEY, JSON.stringify(run))
  } catch {
    // Storage is full or switched off. The run is still on screen, and can be exported.
  }
}
