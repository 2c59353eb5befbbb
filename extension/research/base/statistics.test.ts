import fc from 'fast-check'
import { expect, it } from 'vitest'
import { summarize } from './statistics.ts'

it('gives the figures of a sample worked by hand', () => {
  const { sd, ...rest } = summarize([9, 2, 4, 4, 7, 4, 5, 5])
  expect(rest).toEqual({ count: 8, mean: 5, median: 4.5, midmean: 4.5, q1: 4, q3: 5.5, min: 2, max: 9 })
  expect(sd).toBeCloseTo(Math.sqrt(32 / 7), 12)
})

it('counts a value on a quartile in part, and is not moved by an outlier', () => {
  expect(summarize([1, 2, 3, 10, 1e9]).midmean).toBeCloseTo((0.75 * 2 + 3 + 0.75 * 10) / 2.5, 12)
})

it('takes one value, and refuses none', () => {
  expect(summarize([3])).toMatchObject({ mean: 3, sd: 0, median: 3, midmean: 3, q1: 3, q3: 3 })
  expect(() => summarize([])).toThrow('at least one value')
})

it('recovers the mean and deviation of single observations from the means of batches', () => {
  const values = fc.sample(fc.noBias(fc.integer({ min: 0, max: 1000 })), { seed: 1, numRuns: 30_000 })
  const [means, sizes] = [[], []]
  for (let at = 0; at < values.length; at += sizes.at(-1)) {
    sizes.push(sizes.length % 2 ? 25 : 5)
    means.push(summarize(values.slice(at, at + sizes.at(-1))).mean)
  }
  const [single, batched] = [summarize(values), summarize(means, sizes)]
  expect(batched.count).toBe(values.length)
  expect(batched.mean).toBeCloseTo(single.mean, 8)
  expect(batched.sd / single.sd).toBeCloseTo(1, 1)
})

it('keeps its order statistics in order', () => {
  const inOrder = (values) => {
    const { min, q1, median, q3, max, midmean } = summarize(values)
    return min <= q1 && q1 <= median && median <= q3 && q3 <= max && min <= midmean && midmean <= max
  }
  fc.assert(fc.property(fc.array(fc.integer(), { minLength: 1 }), inOrder), { seed: 1 })
})
