// From A·z and c·t₁ to the high bits of w′ = A·z − c·t₁·2^13, without ever reducing w′ modulo q.
//
// Let m be the number of values that high bits take, so that q = 2mγ₂ + 1. For any r, the half-step
//
//     h = ⌊2m · frac((r + γ₂) / q)⌋
//
// is 2r₁ + (1 if r₀ > 0), where (r₁, r₀) = Decompose(r) of FIPS 204, Algorithm 36, its wrap-around included. A fraction
// of q is a sum of products by constants modulo 2^L, so the scale of the inverse transform costs nothing here.
import type { ParameterSet } from '../layout.ts'
import { power, Q } from '../ring.ts'
import { countNegativeTerms } from './challenge.ts'
import { add, and, mload, mstore, mul, offset, or, repeat, shift, shl, shr, xor } from './evm/instructions.ts'
import { at, sharingConstants, type Operand } from './evm/program.ts'
import { q, requireBound, type Lanes } from './lanes.ts'
import { CT1, ROUNDING_OFFSETS, SCRATCH, SHORT_POLYNOMIAL_BYTES, TRANSCRIPT_CURSOR } from './memory.ts'
import { inverseScale } from './ntt.ts'
import { bit, broadcast, ones, range, spread } from './words.ts'

/** The low bits that are cleared to make room for the product by 2m ≤ 88. */
const CLEARED = 7

/** factor / q as a fraction of 2^L, too large by at most 1. */
const fractionAbove = (factor: number, laneBits: number) => (BigInt(factor) * bit(laneBits)) / q + 1n

/** Half-steps lie in SCRATCH, a byte each: eight reversed words of 32, each followed by a word for stores to spill into. */
export function halfStepAddress(index: Operand): Operand {
  return offset(add(and(index, 0xe0), xor(index, 31)), SCRATCH)
}

/** Writes the part of the fraction that all rows share: γ₂, and the amends for CT1's negative terms. */
export function storeRoundingOffsets({ laneBits, highValues, tau }: ParameterSet, positives: Operand): void {
  const gamma2 = fractionAbove((Q - 1) / (2 * highValues), laneBits) + bit(CLEARED)
  const perTerm = fractionAbove((1023 * 2 ** 13) % Q, laneBits)
  sharingConstants(5, () =>
    countNegativeTerms(positives, (counts, index) => {
      const position = shl(7, index)
      for (const i of range(4)) {
        const amends = mul(spread(shift(counts, -64 * i), 16, tau, laneBits), perTerm)
        mstore(add(position, ROUNDING_OFFSETS + 32 * i), add(amends, broadcast(gamma2, laneBits, 4)))
      }
    }),
  )
}

/**
 * Stores the half-steps of word `index` of a row, given that word of the inverse transform of −A·z / 2^(L/2). A store
 * spills over the seven words before it in its group of eight, so each group must come from its last word down.
 *
 * 2m · (r + γ₂) / q is a multiple of 1/q, so h is exact if the fraction's error is in [0, 2^L / 2mq). Each of its four
 * terms errs upwards by at most its own lane's bound for the rounded constant, and as much again, plus 1, for the carry
 * from the lane below. Clearing the low bits takes off less than the 2^CLEARED that was added.
 */
export function storeHalfSteps({ laneBits, highValues, tau }: ParameterSet, index: number, lanes: Lanes): void {
  const steps = 2 * highValues
  const error = 2n * (lanes.max + BigInt(1023 * tau + tau + 1)) + 1n + bit(CLEARED)
  requireBound(lanes.min >= 0n && error * BigInt(steps) * q < bit(laneBits), 'rounding is exact')

  const scale = Q - ((inverseScale(index) * power(2, laneBits / 2)) % Q)
  const az = add(mul(lanes.word, fractionAbove(scale, laneBits)), at(ROUNDING_OFFSETS + 32 * index))
  const ct1 = spread(at(CT1 + SHORT_POLYNOMIAL_BYTES - 32 - 8 * index), 16, 1023 * tau, laneBits)
  let fractions = add(az, mul(ct1, fractionAbove(Q - 2 ** 13, laneBits)))

  // If 2m is a power of two, h is the top bits of the lane. Otherwise a product puts it at the foot of the next.
  const width = Math.ceil(Math.log2(steps))
  let position = laneBits - width
  if (steps !== 2 ** width) {
    fractions = mul(and(fractions, broadcast(ones(laneBits - CLEARED, CLEARED), laneBits, 4)), steps)
    position = laneBits
  }
  const halfSteps = and(fractions, broadcast(ones(width, position), laneBits, 4))
  // Sends lane j to byte j of the top four. The other twelve partial products fall below or beyond them, and apart.
  const gather = range(4).reduce((sum, j) => sum + bit(224 + 8 * j - j * laneBits - position), 0n)
  mstore(SCRATCH + 64 * (index >> 3) + 28 - 4 * (index & 7), mul(halfSteps, gather))
}

/** The length of one row of w₁ in the transcript. */
export function highBitsBytes({ highValues }: ParameterSet): number {
  return 32 * Math.ceil(Math.log2(highValues))
}

/** FIPS 204, Algorithm 28: appends the row's high bits to the transcript. Each step joins the fields in pairs. */
export function appendHighBits(set: ParameterSet): void {
  const bits = highBitsBytes(set) / 32
  repeat(8, SCRATCH, 64, (address) => {
    let word: Operand = shr(1, mload(address))
    for (const count of [1, 2, 4, 8, 16]) {
      const mask = (from: number) => broadcast(ones(count * bits, from), 16 * count, 16 / count)
      word = or(and(shr(count * (8 - bits), word), mask(count * bits)), and(word, mask(0)))
    }
    mstore(at(TRANSCRIPT_CURSOR), word)
    mstore(TRANSCRIPT_CURSOR, add(at(TRANSCRIPT_CURSOR), -4 * bits))
  })
}
