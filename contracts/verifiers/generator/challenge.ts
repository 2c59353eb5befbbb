// The challenge c, and its product with t₁.
//
// c has only τ non-zero coefficients, each ±1, so c·t₁ is a sum of τ shifted copies of ±t₁, sixteen coefficients to a
// word. That needs no transform, and t₁ travels in 10 bits a coefficient instead of 23.
//
// −t is held as 1023 − t. A lane of the sum is then at most 1023τ < 2^16, and too large by 1023 for each negative term.
import { keyLayout, type ParameterSet } from '../layout.ts'
import {
  add,
  and,
  byte,
  clear,
  eq,
  gt,
  iszero,
  lt,
  mcopy,
  mload,
  mstore,
  mstore8,
  mul,
  offset,
  repeat,
  shl,
  shr,
  sub,
  xor,
} from './evm/instructions.ts'
import { at, loop, sharingConstants, when, type Operand, type Value } from './evm/program.ts'
import { requireBound } from './lanes.ts'
import {
  CHALLENGE,
  COMMITMENT_END,
  CT1,
  FREE,
  KEY,
  SHAKE_RATE,
  SHORT_POLYNOMIAL_BYTES,
  STATE_END,
  T1_TABLE,
  TERMS,
} from './memory.ts'
import type { Sponge } from './sponge.ts'
import { broadcast, ones, range, vectorReader } from './words.ts'

const SHORT = SHORT_POLYNOMIAL_BYTES
const EACH_LANE = broadcast(1, 16, 16)

const loadByte = (address: Operand) => byte(0, mload(address))

/**
 * FIPS 204, Algorithm 29, into CHALLENGE, which must be zero. Each step makes one more coefficient non-zero: the j-th
 * if it was zero, else the i-th. TERMS first lists those, and then where their copies of ±t₁ start in T1_TABLE.
 *
 * Returns how many coefficients are 1.
 */
export function sampleInBall({ tau, commitmentBytes }: ParameterSet, sponge: Sponge): Value {
  const lowByteOf = (index: Operand) => sub(CHALLENGE + SHORT - 1, add(index, index))
  sponge.hash(COMMITMENT_END, commitmentBytes)
  const signs = and(at(STATE_END - 32), ones(64))

  loop([256 - tau, STATE_END - 8], ([i, read]) => {
    const exhausted = eq(read, STATE_END - SHAKE_RATE)
    when(exhausted, sponge.squeeze)
    const cursor = add(add(mul(exhausted, SHAKE_RATE), read), -1)
    const j = loadByte(cursor)
    const accepted = iszero(gt(j, i))
    when(accepted, () => {
      const step = add(i, tau - 256)
      const [fromJ, toI] = [lowByteOf(j), lowByteOf(i)]
      const previous = loadByte(fromJ)
      mstore8(toI, previous)
      mstore8(fromJ, add(and(shr(step, signs), 1), 1))
      mstore(add(shl(5, step), TERMS), add(mul(sub(fromJ, toI), iszero(previous)), toI))
    })
    const next = add(i, accepted)
    return [next, cursor, lt(next, 256)]
  })

  const [, positives] = loop([TERMS, 0], ([term, count]) => {
    const address = mload(term)
    const code = loadByte(address)
    // 2p bytes into the table for X^p, and one polynomial further for −X^p.
    mstore(term, add(sub(T1_TABLE + CHALLENGE - 1, address), mul(code, SHORT)))
    const counted = add(count, and(code, 1))
    const next = add(term, 32)
    return [next, counted, xor(next, TERMS + 32 * tau)]
  })
  return positives
}

/**
 * Counts the negative terms in each coefficient of c·t₁, and passes them to `use` sixteen at a time, with the number of
 * that word. X^p wraps round in the coefficients below p and changes sign there. So the count starts at the number of
 * ones in c, and falls at each 1 and rises at each −1: a running sum, which multiplying by EACH_LANE makes.
 */
export function countNegativeTerms(positives: Operand, use: (counts: Value, index: Value) => void): void {
  loop([0, positives], ([index, before]) => {
    const codes = mload(sub(CHALLENGE + SHORT - 32, shl(5, index)))
    const changes = sub(and(shr(1, codes), EACH_LANE), and(codes, EACH_LANE))
    const counts = mul(add(changes, before), EACH_LANE)
    use(counts, index)
    const next = add(index, 1)
    return [next, shr(240, counts), lt(next, 16)]
  })
}

/** Writes CT1 for one row of t₁. */
export function multiplyByChallenge(set: ParameterSet, row: Operand): void {
  const { t1At, t1Row } = keyLayout(set)
  requireBound(1023 * set.tau < 2 ** 16, 'a sum of τ terms fits 16 bits')

  // The table is t₁, −t₁, t₁: any 256 coefficients in a row are ±X^p · t₁ for some p.
  sharingConstants(5, () => {
    const nextVector = vectorReader(t1Row, add(add(mul(row, t1Row.bytes), t1At), at(KEY)))
    for (const i of range(16).reverse()) {
      const vector = nextVector()
      mstore(T1_TABLE + 32 * i, vector)
      mstore(T1_TABLE + SHORT + 32 * i, xor(vector, 1023n * EACH_LANE))
    }
  })
  mcopy(T1_TABLE + 2 * SHORT, T1_TABLE, SHORT)

  // Copying a term to a fixed address is cheaper than adding to a pointer for each of its words. Terms go in batches,
  // to keep the code short; those that do not fill a batch start the sum.
  const batches = Math.floor(set.tau / 12)
  const batch = Math.floor(set.tau / batches)
  const spare = set.tau % batch
  requireBound(spare <= 1, 'at most one term is left over')
  if (spare) mcopy(CT1, at(TERMS), SHORT)
  else clear(CT1, SHORT)
  repeat(batches, TERMS + 32 * spare, 32 * batch, (terms) => {
    for (const i of range(batch)) mcopy(FREE + SHORT * i, mload(offset(terms, 32 * i)), SHORT)
    for (const word of range(16)) {
      const copies = range(batch).map((i) => at(FREE + SHORT * i + 32 * word))
      const sum = copies.reduce<Operand>((total, copy) => add(total, copy), at(CT1 + 32 * word))
      mstore(CT1 + 32 * word, sum)
    }
  })
}
