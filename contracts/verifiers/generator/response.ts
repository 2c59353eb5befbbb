// The signature's response z: its bound, and its transform.
import type { ParameterSet } from '../layout.ts'
import { add, and, calldatacopy, jumpi, mcopy, mload, mul, not, repeat, xor } from './evm/instructions.ts'
import { at, sharingConstants, stage, type Label, type Operand } from './evm/program.ts'
import { plusConstant, q, type Lanes, type Range } from './lanes.ts'
import { FREE, POLYNOMIAL_BYTES, SIGNATURE, VECTOR, WORK } from './memory.ts'
import { forwardTransform, throughWork } from './ntt.ts'
import type { Sponge } from './sponge.ts'
import { bit, broadcast, range, spread } from './words.ts'

const UNPACKING = 'Unpacking z and checking its bound'

/** The length of one polynomial of z in the signature. Each field is γ₁ − z (FIPS 204, Algorithm 17). */
export function responseBytes({ gamma1Bits }: ParameterSet): number {
  return 32 * (gamma1Bits + 1)
}

/**
 * ‖z‖∞ < γ₁ − β means β < field < 2γ₁ − β. Twelve packed fields are tested at once: β is added to each, and β + 1
 * taken from each. If all are in range nothing carries, and the two results differ in every field's lowest bit. The
 * lowest field that is out of range either carries or borrows, never both, and so makes them agree in the next field.
 */
function checkBound({ gamma1Bits, beta }: ParameterSet, fieldsFrom: (group: number) => Operand, refuse: Label): void {
  const width = gamma1Bits + 1
  function difference(group: number) {
    const fields = mload(fieldsFrom(group))
    return xor(add(fields, broadcast(beta, width, 13)), add(fields, -broadcast(beta + 1, width, 13)))
  }
  const differences = range(21).reduce((all, i) => and(all, difference(3 * i)), difference(61))
  jumpi(refuse, and(not(differences), broadcast(1, width, 13)))
}

/** Refuses a z that is too long. Otherwise leaves the slots of −z in VECTOR, and returns their range. */
export function transformResponse(set: ParameterSet, sponge: Sponge, refuse: Label): Range {
  const { l, beta, gamma1Bits, laneBits, commitmentBytes } = set
  const length = responseBytes(set)
  const reversedEnd = FREE + 2 * length
  /** The address of the word whose lowest bits are fields 4·group and on. */
  const fieldsFrom = (group: number) => reversedEnd - 32 - (group * length) / 64
  const slots: Range[] = []

  // `checkBound` has run by then. Adding 8q lets a word lose q in each of six layers and still suit `times`.
  function negatedResponse(group: number): Lanes {
    const max = 2 ** (gamma1Bits + 1) - beta - 1
    const word = spread(at(fieldsFrom(group)), gamma1Bits + 1, max, laneBits)
    return plusConstant({ word, laneBits, min: 0n, max: BigInt(max) }, 8n * q - bit(gamma1Bits))
  }

  repeat(l, 0, 1, (column) => {
    stage(UNPACKING, () => {
      calldatacopy(FREE, add(add(mul(column, length), commitmentBytes), at(SIGNATURE)), length)
      sponge.reverse(reversedEnd, FREE, length)
      sharingConstants(2, () => checkBound(set, fieldsFrom, refuse))
    })
    stage('NTT of z', () => {
      const transformed = throughWork()
      forwardTransform((group) => stage(UNPACKING, () => negatedResponse(group)), transformed.sink)
      mcopy(add(mul(column, POLYNOMIAL_BYTES), VECTOR), WORK, POLYNOMIAL_BYTES)
      slots.push(...range(64).map(transformed.source))
    })
  })
  return slots.reduce((a, b) => ({ min: a.min < b.min ? a.min : b.min, max: a.max > b.max ? a.max : b.max }))
}
