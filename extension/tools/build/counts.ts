// How many tests passed, read from each runner's own report.
export type Counts = { passed: number; failed: number; skipped: number }

const NONE: Counts = { passed: 0, failed: 0, skipped: 0 }

export function forgeCounts(output: string): Counts {
  const [, passed, failed, skipped] =
    /^Ran \d+ test suites? .*: (\d+) tests? passed, (\d+) failed, (\d+) skipped/m.exec(output) ?? []
  return passed ? { passed: Number(passed), failed: Number(failed), skipped: Number(skipped) } : NONE
}

export function vitestCounts(json: string): Counts {
  const { numPassedTests: passed, numFailedTests: failed, numTotalTests: total } = JSON.parse(json)
  return { passed, failed, skipped: total - passed - failed }
}

/** A test that passed only when repeated counts as failed. */
export function playwrightCounts(json: string): Counts {
  const { expected, unexpected, flaky, skipped } = JSON.parse(json).stats
  return { passed: expected, failed: unexpected + flaky, skipped }
}

/** A runner that crashed, could not load a file or ran nothing has failed, even if none of its tests did. */
export function judged(counts: Counts | undefined, exitCode: number | null): Counts {
  const { passed, failed, skipped } = counts ?? NONE
  return { passed, skipped, failed: exitCode === 0 && passed > 0 ? failed : Math.max(failed, 1) }
}

export function total(all: readonly Counts[]): Counts {
  const sum = (key: keyof Counts) => all.reduce((count, counts) => count + counts[key], 0)
  return { passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') }
}

export const summary = ({ passed, failed, skipped }: Counts): string =>
  `${passed} passed, ${failed} failed, ${skipped} skipped`
