// FIPS 204, Algorithms 21 and 40. The signature ends in ω indices and, for each row, the count of indices so far.
import type { ParameterSet } from '../layout.ts'
import {
  add,
  and,
  byte,
  calldatacopy,
  calldataload,
  clear,
  gt,
  jumpi,
  lt,
  mload,
  mod,
  mstore,
  mstore8,
  or,
  shl,
  sub,
} from './evm/instructions.ts'
import { at, loop, when, type Label, type Operand } from './evm/program.ts'
import { HINTS_READ, SCRATCH, SIGNATURE } from './memory.ts'
import { responseBytes } from './response.ts'
import { halfStepAddress } from './rounding.ts'

/** Where the hints start in the signature. */
export function hintsOffset(set: ParameterSet): number {
  return set.commitmentBytes + set.l * responseBytes(set)
}

const calldataByte = (address: Operand) => byte(0, calldataload(address))

/** Applies the hints of one row to its half-steps, and refuses a count or an order that is not allowed. */
export function useHints(set: ParameterSet, row: Operand, refuse: Label): void {
  const steps = 2 * set.highValues
  const indices = add(at(SIGNATURE), hintsOffset(set))
  const count = calldataByte(add(add(indices, row), set.omega))
  jumpi(refuse, or(lt(count, at(HINTS_READ)), gt(count, set.omega)))
  when(gt(count, at(HINTS_READ)), () => {
    const end = add(indices, count)
    loop([add(indices, at(HINTS_READ)), 0], ([cursor, least]) => {
      const index = calldataByte(cursor)
      jumpi(refuse, lt(index, least))
      // A hint moves r₁ up if r₀ > 0 and down if not: an odd half-step goes up by one, an even one down.
      const address = halfStepAddress(index)
      const halfStep = byte(0, mload(address))
      mstore8(address, mod(add(add(shl(1, and(halfStep, 1)), halfStep), steps - 1), steps))
      const next = add(cursor, 1)
      return [next, add(index, 1), lt(next, end)]
    })
  })
  mstore(HINTS_READ, count)
}

/** After the last row: refuses unless the unused indices, at most 80, are zero. */
export function checkHintPadding(set: ParameterSet, refuse: Label): void {
  clear(SCRATCH, 96)
  calldatacopy(SCRATCH, add(add(at(SIGNATURE), hintsOffset(set)), at(HINTS_READ)), sub(set.omega, at(HINTS_READ)))
  jumpi(refuse, or(or(at(SCRATCH), at(SCRATCH + 32)), at(SCRATCH + 64)))
}
