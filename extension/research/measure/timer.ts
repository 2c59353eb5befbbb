import { TwofoldError } from '../../core/base/errors.ts'
import { quantile, summarize, type Summary } from '../base/statistics.ts'

/** A clock in milliseconds, and the step by which it advances. */
export type Timer = { now(): number; tickMs: number }

/** Milliseconds per call. `count` calls were timed in `samples` readings: fewer, where calls had to be batched. */
export type Timing = Summary & { samples: number }

/** Each reading's milliseconds per call, and how many calls it spanned. */
export type Samples = { ms: number[]; calls: number[] }

/** A reading is off by up to one tick, so this many keep its error within 5%. */
const MIN_TICKS = 20
/** Against the 100 ms clocks of privacy modes, precision gives way to finishing. */
const MAX_BATCH_MS = 400
const MAX_READINGS = 50_000_000

/** Finds the step of a clock. Browsers coarsen theirs: to 5 µs at best, and to 1 ms or more without isolation. */
export function detectTimer(now: () => number = () => performance.now()): Timer {
  const steps: number[] = []
  let last = now()
  for (let readings = 0; steps.length < 9; readings++) {
    if (readings > MAX_READINGS) throw new TwofoldError('This browser’s clock stands still, so nothing can be timed.')
    const reading = now()
    if (reading > last) steps.push(reading - last)
    last = reading
  }
  return { now, tickMs: quantile(Float64Array.from(steps).sort(), 0.5) }
}

/**
 * Times at least `calls` calls and appends the readings to `samples`. A call too short for the clock shares its
 * reading with the next ones, so the last reading may run past `calls`.
 */
export async function timeCalls(
  call: () => unknown,
  calls: number,
  { now, tickMs }: Timer,
  samples: Samples,
): Promise<void> {
  const shortest = Math.max(tickMs / 2, Math.min(MIN_TICKS * tickMs, MAX_BATCH_MS))
  for (let index = 0; index < calls;) {
    const [first, start] = [index, now()]
    let elapsed: number
    do {
      const result = call()
      index++
      // Awaiting a plain value would add a trip through the microtask queue to every synchronous call.
      if (result instanceof Promise) await result
      elapsed = now() - start
    } while (elapsed < shortest)
    samples.ms.push(elapsed / (index - first))
    samples.calls.push(index - first)
  }
}

export function toTiming({ ms, calls }: Samples): Timing {
  return { ...summarize(ms, calls), samples: ms.length }
}
