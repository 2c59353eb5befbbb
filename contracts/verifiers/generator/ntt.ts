// The transform between a polynomial and its 64 slots.
//
// With Y = X⁴, a polynomial is 64 words that are the coefficients of Y, modulo Y⁶⁴ + 1. Six layers of butterflies on
// whole words leave its remainders modulo X⁴ − ζ for 64 values of ζ. FIPS 204's last two layers would mix the lanes of
// a word, and are not needed: matrix.ts multiplies the remainders as they are.
import { power, Q, ROOT, ZETAS } from '../ring.ts'
import { mstore } from './evm/instructions.ts'
import { at, sharingConstants } from './evm/program.ts'
import { fraction, lift, minus, plus, productRange, q, times, type Lanes } from './lanes.ts'
import { WORK } from './memory.ts'
import { range } from './words.ts'

export type Source = (index: number) => Lanes
export type Sink = (index: number, lanes: Lanes) => void
/** Prepares the words at `index` and `index + span` to be added and subtracted. */
type Twiddle = (a: Lanes, b: Lanes, index: number, span: number) => [Lanes, Lanes]

/** Enough for a word to lose q in each later layer and still suit `times`. */
const HEADROOM = 7n * q

/** Three layers at once, eight words at a time, so that a word goes to memory once in three layers. */
function threeLayers(spans: number[], twiddle: Twiddle, source: Source, sink: Sink): void {
  const varying = spans.reduce((bits, span) => bits | span)
  for (const first of range(64)
    .filter((index) => !(index & varying))
    .reverse()) {
    const group = range(64).filter((index) => (index & ~varying) === first)
    const words = new Map<number, Lanes>()
    const take = (index: number) => words.get(index) ?? source(index)
    for (const span of spans) {
      const put: Sink = span === spans.at(-1) ? sink : (index, lanes) => words.set(index, lanes)
      for (const index of group.filter((index) => !(index & span)).reverse()) {
        const [a, b] = twiddle(take(index), take(index + span), index, span)
        put(index, plus(a, b))
        const difference = minus(a, b)
        put(index + span, difference.min < 0n ? lift(difference, HEADROOM) : difference)
      }
    }
  }
}

/** A sink that stores into WORK, and a source that reads from there with the same ranges. */
export function throughWork(): { sink: Sink; source: Source } {
  const stored: Lanes[] = []
  const sink: Sink = (index, lanes) => {
    mstore(WORK + 32 * index, lanes.word)
    stored[index] = { ...lanes, word: at(WORK + 32 * index) }
  }
  return { sink, source: (index) => stored[index]! }
}

function sixLayers(spans: number[], twiddle: Twiddle, source: Source, sink: Sink): void {
  const work = throughWork()
  sharingConstants(12, () => threeLayers(spans.slice(0, 3), twiddle, source, work.sink))
  sharingConstants(12, () => threeLayers(spans.slice(3), twiddle, work.source, sink))
}

/** The first six layers of FIPS 204, Algorithm 41. Each layer widens the range by q on both sides. */
export function forwardTransform(source: Source, sink: Sink): void {
  const twiddle: Twiddle = (a, b, index, span) => {
    const zeta = ZETAS[Math.floor((64 + index) / (2 * span))]!
    return [a, times(b, fraction(zeta, b.laneBits))]
  }
  sixLayers([32, 16, 8, 4, 2, 1], twiddle, source, sink)
}

/** What word `index` of `inverseTransform` must still be multiplied by. */
export function inverseScale(index: number): number {
  return (power(ROOT, -4 * index) * power(64, -1)) % Q
}

/**
 * Undoes `forwardTransform`, except for `inverseScale`, which rounding.ts gets for free. What remains is a cyclic
 * transform, in which a third of the factors are 1.
 *
 * Skipping such a product doubles the range. So it is not skipped where the range would outgrow `times`, nor at
 * word 0, which every output is a sum of without a further product: that keeps the outputs under 16q.
 */
export function inverseTransform(source: Source, sink: Sink): void {
  const twiddle: Twiddle = (a, b, index, span) => {
    const factor = power(ROOT, (-256 * (index % span)) / span)
    if (factor === 1 && index > 0 && a.max + b.max + 2n * HEADROOM < productRange(a.laneBits).max) return [a, b]
    const reduced = index === 0 && span === 1 ? times(a, fraction(1, a.laneBits)) : a
    return [reduced, times(b, fraction(factor, b.laneBits))]
  }
  sixLayers([1, 2, 4, 8, 16, 32], twiddle, source, sink)
}
