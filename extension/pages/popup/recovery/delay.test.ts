import { expect, it } from 'vitest'
import { readDays, timeLeft } from './delay.ts'

it('reads a delay as people type it, and refuses one that the account would', () => {
  expect(['7', ' 30 ', '30 days', '３６５', '3650'].map(readDays)).toEqual([7, 30, 30, 365, 3650])
  for (const text of ['', '6', '3651', '7.5', '1,000', '-30', '1e2', '2 weeks']) {
    expect(() => readDays(text)).toThrow('from 7 to 3650')
  }
})

it.each([
  [59, 'less than a minute'],
  [3599, '59 minutes'],
  [3660, '1 hour and 1 minute'],
  [86_400 + 59 * 60, '1 day'],
  [7 * 86_400 - 1, '6 days and 23 hours'],
])('says %i seconds as %s', (seconds, text) => expect(timeLeft(seconds)).toBe(text))
