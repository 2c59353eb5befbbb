import { readRun, type Run } from '../run-file.ts'

// Each run has a key of its own, so that no run and no tab overwrites another's.

const PREFIX = 'twofold/benchmark/'
/** Where version 1 kept its only run. */
const FIRST_KEY = 'twofold/last-benchmark'

export type KeptRun = { key: string; run: Run }

export const keyOf = ({ startedAt }: Run): string => PREFIX + startedAt

/** Newest first. What this version cannot read is left alone. */
export function keptRuns(): KeptRun[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key === FIRST_KEY || key.startsWith(PREFIX))
      .flatMap((key) => {
        try {
          return { key, run: readRun(localStorage.getItem(key)!) }
        } catch {
          return []
        }
      })
      .sort((a, b) => Date.parse(b.run.startedAt) - Date.parse(a.run.startedAt))
  } catch {
    return [] // Storage is switched off.
  }
}

/** The newest finished run, or else the newest. */
export function bestOf(kept: readonly KeptRun[]): KeptRun | undefined {
  return kept.find(({ run }) => run.complete) ?? kept[0]
}

/** False if storage is full or switched off. */
export function keepRun({ key, run }: KeptRun): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(run))
    return true
  } catch {
    return false
  }
}
