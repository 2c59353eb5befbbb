import { expect, it } from 'vitest'
import { PRESETS } from '../measure/presets.ts'
import { formOf, planOf } from './form.ts'

const runs = (typed) => planOf({ ...formOf(PRESETS.custom.plan), runs: typed }).runs

it.each(Object.entries(PRESETS))('gives back the plan of %s untouched', (_, { plan }) => {
  expect(planOf(formOf(plan))).toEqual(plan)
})

it.each(['10000', ' 10,000 ', '10.000', '10 000', '10\u202f000', '10’000', '10_000', '１００００'])(
  'reads %j as ten thousand',
  (typed) => {
    expect(runs(typed)).toBe(10_000)
  },
)

it.each(['', '1.5', '0.500', '1,000.000', '-3', '1e3', '10k', '10,00'])('refuses %j', (typed) => {
  expect(() => runs(typed)).toThrow('The number of runs must be a whole number')
})

it('takes a time limit in fractions of a second, and 0 for none', () => {
  const limit = (seconds) => planOf({ ...formOf(PRESETS.custom.plan), seconds }).maxSecondsPerScheme
  expect(['0.5', '0,5', ' 30 ', '0', '0.0', ''].map(limit)).toEqual([0.5, 0.5, 30, undefined, undefined, undefined])
  expect(() => limit('soon')).toThrow('The time limit is in seconds')
})
