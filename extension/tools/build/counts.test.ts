import { expect, it } from 'vitest'
import { forgeCounts, judged, playwrightCounts, summary, total, vitestCounts } from './counts.ts'

it("adds up the three runners' reports", () => {
  const forge = `Suite result: ok. 2 passed; 0 failed; 0 skipped; finished in 1ms (1ms CPU time)

Ran 2 test suites in 9.12ms (2.01ms CPU time): 5 tests passed, 1 failed, 2 skipped (8 total tests)`
  const vitest = JSON.stringify({ numTotalTests: 70, numPassedTests: 40, numFailedTests: 10 })
  const playwright = JSON.stringify({ stats: { expected: 300, unexpected: 100, flaky: 100, skipped: 400 } })
  const all = [forgeCounts(forge), vitestCounts(vitest), playwrightCounts(playwright)]
  expect(summary(total(all))).toBe('345 passed, 211 failed, 422 skipped')
})

it('counts a runner that crashed or ran nothing as a failure', () => {
  const clean = { passed: 3, failed: 0, skipped: 0 }
  expect(judged(clean, 0)).toEqual(clean)
  expect(judged(clean, 1).failed).toBe(1)
  expect(judged(clean, null).failed).toBe(1)
  expect(judged(undefined, 0).failed).toBe(1)
  expect(judged(forgeCounts('No tests found in project!'), 0).failed).toBe(1)
})
