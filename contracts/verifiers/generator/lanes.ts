// Arithmetic modulo q on four coefficients at once, in lanes of L = 56 or 58 bits.
//
// Reduction is lazy, so every word carries the range that its lanes can have for any input, and each operation
// checks the range that it needs. A bound that does not hold stops the generator.
//
// A word stands for Σ lane[j] · 2^(jL) modulo 2^256. Sums and differences keep that true even when a lane goes
// negative; only the operations that mask need lanes that are not.
import { Q } from '../ring.ts'
import { add, and, mul, shr, sub } from './evm/instructions.ts'
import type { Operand } from './evm/program.ts'
import { bit, broadcast, ones } from './words.ts'

export const q = BigInt(Q)

export interface Range {
  min: bigint
  max: bigint
}

export interface Lanes extends Range {
  word: Operand
  laneBits: number
}

export function requireBound(holds: boolean, what: string): void {
  if (!holds) throw new Error(`A bound does not hold: ${what}.`)
}

export function plus(a: Lanes, b: Lanes): Lanes {
  return { ...a, word: add(a.word, b.word), min: a.min + b.min, max: a.max + b.max }
}

export function minus(a: Lanes, b: Lanes): Lanes {
  return { ...a, word: sub(a.word, b.word), min: a.min - b.max, max: a.max - b.min }
}

export function plusConstant(a: Lanes, constant: bigint): Lanes {
  return plus(a, { ...a, word: broadcast(constant, a.laneBits, 4), min: constant, max: constant })
}

/** Adds the least multiple of q that brings every lane to `floor` or above. */
export function lift(a: Lanes, floor: bigint): Lanes {
  return a.min >= floor ? a : plusConstant(a, ((floor - a.min + q - 1n) / q) * q)
}

/** factor / q as a fraction of 2^L, too large by more than 1 and at most 2. */
export function fraction(factor: number, laneBits: number): bigint {
  return (BigInt(factor) * bit(laneBits)) / q + 2n
}

/** The lanes that `times` takes. */
export function productRange(laneBits: number): Range {
  return { min: bit(23), max: (bit(laneBits) / q - 2n) / 3n }
}

/**
 * a · w mod q, fully reduced, given W = fraction(w). It is Plantard's multiplication, with the lanes left to overlap.
 *
 * Let r = a·w mod q. Modulo 2^L, a lane of a · W is r · 2^L / q plus an error: between a and 2a from W's excess, and
 * at most max + 1 carried in from the lane below. The first mask takes off less than 2^23 ≤ a, so the error stays
 * positive, and 3·max + 1 < 2^L / q keeps it under one unit of r. Times q, the whole part is therefore exactly r. It
 * lands in the 23 bits of the next lane that the mask has cleared, and 4L + 23 ≤ 256 leaves room for the top lane's.
 */
export function times(a: Lanes, factorFraction: Operand): Lanes {
  const { laneBits } = a
  const allowed = productRange(laneBits)
  const { word, max } = lift(a, allowed.min)
  requireBound(max <= allowed.max && 4 * laneBits + 23 <= 256, 'the error of a product is under one unit')
  const fractions = and(mul(word, factorFraction), broadcast(ones(laneBits - 23, 23), laneBits, 4))
  const product = and(shr(laneBits, mul(fractions, q)), broadcast(ones(23), laneBits, 4))
  return { word: product, laneBits, min: 0n, max: q - 1n }
}

/**
 * a / 2^(L/2) mod q, by Montgomery's reduction. Bits above the four lanes are ignored.
 *
 * Both factors of the first product have L/2 bits, so it stays in its lane. Adding m·q, with m < 2^(L/2), clears the
 * low half of each lane and must not overflow it.
 */
export function halveWidth(a: Lanes): Lanes {
  const { word, laneBits } = a
  const half = laneBits / 2
  const sumMax = a.max + ones(half) * q
  requireBound(a.min >= 0n && sumMax < bit(laneBits), 'a sum of products fits its lane')
  // Newton's iteration for −1/q doubles the number of correct bits, and −1 is right for 13.
  let inverse = -1n
  while ((inverse * q + 1n) & ones(half)) inverse = (inverse * (inverse * q + 2n)) & ones(half)
  const low = broadcast(ones(half), laneBits, 4)
  const multiple = mul(and(mul(and(word, low), inverse), low), q)
  return { word: and(shr(half, add(word, multiple)), low), laneBits, min: 0n, max: sumMax >> BigInt(half) }
}
