// The 51 chains, where nine tenths of the gas goes. Each digit has a walk: straight code that takes a chain from that
// digit to its end. No counter runs: what each chain needs is pushed beforehand, as a job of five words.
//
// A walk first pushes the output size, output address and input size of all its calls. The next argument is the input's
// address, which is 1, so the success flag of each call serves as that argument of the call after it.
import { dup, sizeOf, swap, type Code } from './code.ts'
import { recordOf } from './digits.ts'
import { CALL_SHA256, CHAINS, DOMAIN, ENDS, INPUT, N, PREFIX, STEP, TOP, VALUE, VALUES, WORD } from './layout.ts'

/** Lower digits are rare, so they finish in this digit's walk. It costs them 12 gas, and saves a fifth of the code. */
const SHARED_DIGIT = 5
const STEP_INPUT_BYTES = PREFIX + 1 + N

/**
 * Stack: record, record → nothing. The record's first two bytes are the chain's number and its first step, and its last
 * two the address of that step's walk. The value will overwrite the rest of it in memory.
 */
const startJob: Code = [DOMAIN + 1, 'MSTORE', 0xffff, 'AND', 'JUMP']

const times = (count: number, codeOf: (index: number) => Code): Code =>
  Array.from({ length: count }, (_, index) => codeOf(index))

/** Takes the steps from `from` up to `to`, each of which hashes the value in place and numbers the next step. */
const steps = (from: number, to: number): Code => times(to - from, (i) => [CALL_SHA256, from + i + 1, STEP, 'MSTORE8'])

/**
 * Stack: 32, the address of the chain's end, its value → nothing. The end is written with eight stray bytes, which the
 * next chain's end overwrites.
 */
function walk(digit: number): Code {
  if (digit === TOP) return ['JUMPDEST', swap(1), 'MSTORE', 'POP', startJob]
  // DUP costs the same gas as PUSH, and is shorter.
  const inPlace = (i: number): Code => (i === 0 ? [WORD, VALUE, STEP_INPUT_BYTES] : [WORD, dup(3), dup(3)])
  const start: Code = ['JUMPDEST', VALUE, 'MSTORE', STEP_INPUT_BYTES, times(TOP - 1 - digit, inPlace), INPUT]
  if (digit < SHARED_DIGIT) return [start, steps(digit, SHARED_DIGIT), { to: 'shared' }, 'JUMP']
  const joint: Code = digit === SHARED_DIGIT ? { place: 'shared' } : []
  return [start, joint, steps(digit, TOP - 1), CALL_SHA256, 'POP', startJob]
}

const unpadded = Array.from({ length: TOP + 1 }, (_, digit) => walk(digit))

/** The distance from the walk of one digit to that of the next. */
export const WALK_BYTES: number = Math.max(...unpadded.map(sizeOf))

export const walks: Code = unpadded.map((code, digit) => [
  code,
  digit === TOP ? [] : times(WALK_BYTES - sizeOf(code), () => 'INVALID'),
])

/** Runs the chains in rising order, and then jumps to `done`. */
export function runChains(done: string): Code {
  const jobs = Array.from({ length: CHAINS }, (_, chain): Code => {
    const output: Code = [WORD, ENDS + N * chain]
    return [output, VALUES + N * chain, 'CALLDATALOAD', recordOf(chain), 'MLOAD', dup(1)]
  })
  const lastJob: Code = [{ to: done }, 0]
  return [lastJob, jobs.toReversed(), startJob]
}
