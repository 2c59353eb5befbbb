export type Summary = {
  /** How many observations the figures rest on. */
  count: number
  mean: number
  /** The sample standard deviation of one observation; 0 if there is one value only. */
  sd: number
  median: number
  /** The mean of the middle half. As robust as the median, but smooth where values cluster in steps. */
  midmean: number
  q1: number
  q3: number
  min: number
  max: number
}

/** Interpolates linearly between the two nearest values (type 7 of Hyndman and Fan, as in R and NumPy). */
export function quantile(sorted: ArrayLike<number>, fraction: number): number {
  const position = (sorted.length - 1) * fraction
  const below = sorted[Math.floor(position)]!
  return below + (sorted[Math.ceil(position)]! - below) * (position % 1)
}

/** A value that straddles a quartile counts by the part of it that lies inside. */
function midmean(sorted: Float64Array): number {
  const [from, to] = [sorted.length / 4, (3 * sorted.length) / 4]
  let sum = 0
  for (let i = Math.floor(from); i < to; i++) sum += sorted[i]! * (Math.min(i + 1, to) - Math.max(i, from))
  return sum / (to - from)
}

/**
 * Summarises at least one value. With `batchSizes`, each value is the mean of that many observations. Such a mean has
 * 1/n of their variance, so `mean` and `sd` are weighted to describe one observation; the order statistics describe
 * the batch means.
 */
export function summarize(values: ArrayLike<number>, batchSizes?: ArrayLike<number>): Summary {
  if (values.length === 0) throw new RangeError('summarize: expected at least one value, got none')
  let [count, sum, squares] = [0, 0, 0]
  for (let i = 0; i < values.length; i++) {
    count += batchSizes?.[i] ?? 1
    sum += values[i]! * (batchSizes?.[i] ?? 1)
  }
  const mean = sum / count
  for (let i = 0; i < values.length; i++) squares += (values[i]! - mean) ** 2 * (batchSizes?.[i] ?? 1)
  const sorted = Float64Array.from(values).sort()
  return {
    count,
    mean,
    sd: values.length > 1 ? Math.sqrt(squares / (values.length - 1)) : 0,
    median: quantile(sorted, 0.5),
    midmean: midmean(sorted),
    q1: quantile(sorted, 0.25),
    q3: quantile(sorted, 0.75),
    min: sorted[0]!,
    max: sorted.at(-1)!,
  }
}
