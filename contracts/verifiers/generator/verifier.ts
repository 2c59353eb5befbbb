// ML-DSA.Verify (FIPS 204, Algorithms 3 and 8) as EVM bytecode. Start reading here; docs/contracts.md has an overview.
import type { ParameterSet } from '../layout.ts'
import { multiplyByChallenge, sampleInBall } from './challenge.ts'
import { readCall } from './entry.ts'
import { assemble, type Assembly } from './evm/assemble.ts'
import { add, calldatacopy, jumpi, mcopy, mstore, mul, or, repeat, returnMemory, xor } from './evm/instructions.ts'
import { at, section, stage, type Label, type Operand } from './evm/program.ts'
import { checkHintPadding, useHints } from './hints.ts'
import type { Range } from './lanes.ts'
import { multiplyByMatrix } from './matrix.ts'
import {
  ACCEPTANCE,
  COMMITMENT_END,
  FREE,
  POLYNOMIAL_BYTES,
  REFUSAL,
  SHAKE_RATE,
  SIGNATURE,
  STATE_END,
  TRANSCRIPT_CURSOR,
  TRANSCRIPT_END,
  VECTOR,
  WORK,
} from './memory.ts'
import { inverseTransform } from './ntt.ts'
import { transformResponse } from './response.ts'
import { appendHighBits, highBitsBytes, storeHalfSteps, storeRoundingOffsets } from './rounding.ts'
import { createSponge, type Sponge } from './sponge.ts'

const HASHING = 'Decoding the call and absorbing'
const ROUNDING = 'Rounding and packing w₁'

/** Starts the transcript with μ, the hash of the `length` bytes at FREE. */
function hashMessage(sponge: Sponge, length: Operand): void {
  // The reversed copy lies beyond the message, with room between them for SHAKE's padding.
  const end = add(add(length, length), FREE + SHAKE_RATE)
  sponge.reverse(end, FREE, length)
  sponge.hash(end, length)
  mcopy(TRANSCRIPT_END - 64, STATE_END - 64, 64)
  mstore(TRANSCRIPT_CURSOR, TRANSCRIPT_END - 64 - 32)
}

/** Appends one row of w₁′ to the transcript, given the range of the slots of A·z. */
function recoverRow(set: ParameterSet, row: Operand, slots: Range, refuse: Label): void {
  stage('c·t₁', () => multiplyByChallenge(set, row))
  stage('Inverse NTT', () => {
    mcopy(WORK, add(mul(row, POLYNOMIAL_BYTES), VECTOR), POLYNOMIAL_BYTES)
    inverseTransform(
      (index) => ({ ...slots, word: at(WORK + 32 * index), laneBits: set.laneBits }),
      (index, lanes) => stage(ROUNDING, () => storeHalfSteps(set, index, lanes)),
    )
  })
  stage('Hints', () => useHints(set, row, refuse))
  stage(ROUNDING, () => appendHighBits(set))
}

function verify(set: ParameterSet): void {
  const { k, commitmentBytes } = set
  const refuse = section(() => returnMemory(REFUSAL, 32))
  const sponge = createSponge()
  hashMessage(sponge, readCall(set, refuse))

  calldatacopy(FREE, at(SIGNATURE), commitmentBytes)
  sponge.reverse(COMMITMENT_END, FREE, commitmentBytes)
  const positives = stage('SampleInBall', () => sampleInBall(set, sponge))
  stage(ROUNDING, () => storeRoundingOffsets(set, positives))

  const z = transformResponse(set, sponge, refuse)
  const az = stage('Â·z', () => multiplyByMatrix(set, z))
  repeat(k, 0, 1, (row) => recoverRow(set, row, az, refuse))
  stage('Hints', () => checkHintPadding(set, refuse))

  // c̃ has 32 to 64 bytes, so its first and last words cover it.
  sponge.hash(TRANSCRIPT_END, 64 + k * highBitsBytes(set))
  const difference = (back: number) => xor(at(STATE_END - back), at(COMMITMENT_END - back))
  jumpi(refuse, or(difference(32), difference(commitmentBytes)))
  returnMemory(ACCEPTANCE, 32)
}

/** The runtime code of the verifier for one parameter set. */
export function generateVerifier(set: ParameterSet): Assembly {
  return assemble(() => stage(HASHING, () => verify(set)))
}
