// The 51 chains, where nine tenths of the gas goes. They share one unrolled ladder of steps, and each enters it at the
// rung of its digit. No counter runs: what each chain needs is pushed beforehand, as a job of five words.
import { dup, sizeOf, swap, type Code } from './code.ts'
import { recordOf } from './digits.ts'
import { CHAINS, DOMAIN, ENDS, N, sha256, STEP, TOP, VALUE, VALUES, WORD } from './layout.ts'

const hashStep = sha256(0, VALUE + N)

/**
 * Stack: record, value, record → nothing. The record's first two bytes are the chain's number and its first step, and
 * its last two the address of that step's rung. The value overwrites the rest of it in memory.
 */
const startJob: Code = [DOMAIN + 1, 'MSTORE', VALUE, 'MSTORE', 0xffff, 'AND', 'JUMP']

/** Writes the chain's end where the job says, with eight stray bytes that the next chain's end overwrites. */
const lastRung: Code = ['JUMPDEST', hashStep, 'POP', startJob]

/** A chain whose digit is 15 is at its end already. */
const noRung: Code = ['JUMPDEST', VALUE, swap(1), 'MCOPY', startJob]

/** Hashes the value in place. A wider PUSH costs no more gas, so `padding` makes all rungs equally long. */
function rung(step: number, padding: number): Code {
  return ['JUMPDEST', WORD, VALUE, hashStep, 'POP', { value: step + 1, width: 1 + padding }, STEP, 'MSTORE8']
}

/** The distance from the rung of one digit to that of the next. */
export const RUNG_BYTES: number = sizeOf(lastRung)

export function ladder(): Code {
  const padding = RUNG_BYTES - sizeOf(rung(0, 0))
  return [Array.from({ length: TOP - 1 }, (_, step) => rung(step, padding)), lastRung, noRung]
}

/** Runs the chains in rising order, and then jumps to `done`. */
export function runChains(done: string): Code {
  const jobs = Array.from({ length: CHAINS }, (_, chain): Code => {
    const output: Code = [WORD, ENDS + N * chain]
    return [output, recordOf(chain), 'MLOAD', VALUES + N * chain, 'CALLDATALOAD', dup(2)]
  })
  const lastJob: Code = [{ to: done }, 0, 0]
  return [lastJob, jobs.toReversed(), startJob]
}
