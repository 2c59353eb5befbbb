// SHAKE256 (FIPS 202, sections 4 and 6.2) over reversed buffers.
import {
  add,
  and,
  clear,
  gt,
  lt,
  mload,
  mod,
  mstore,
  mstore8,
  offset,
  or,
  shl,
  shr,
  sub,
  xor,
} from './evm/instructions.ts'
import { at, loop, routine, stage, type Operand } from './evm/program.ts'
import { permute, storeRoundConstants } from './keccak.ts'
import { SHAKE_RATE, STATE, STATE_END } from './memory.ts'
import { broadcast, ones, range } from './words.ts'

export interface Sponge {
  /**
   * Hashes the reversed buffer of `length` bytes that ends at `end`, and overwrites the SHAKE_RATE bytes below it. The
   * first SHAKE_RATE bytes of output then end at STATE_END.
   */
  hash(end: Operand, length: Operand): void
  /** Replaces the output with its next block. */
  squeeze(): void
  /** Reverses `length` > 0 bytes of memory, rounded up to whole words, into the buffer that ends at `end`. */
  reverse(end: Operand, source: Operand, length: Operand): void
}

function reverseBytes(word: Operand): Operand {
  for (const bits of [8, 16, 32, 64]) {
    const low = broadcast(ones(bits), 2 * bits, 128 / bits)
    word = or(and(shr(bits, word), low), shl(bits, and(word, low)))
  }
  return or(shr(128, word), shl(128, word))
}

export function createSponge(): Sponge {
  storeRoundConstants()
  const squeeze = stage('Keccak permutations', () => routine(permute))

  const hash = routine((end, length) => {
    const dataStart = sub(end, length)
    const paddedStart = add(add(dataStart, mod(length, SHAKE_RATE)), -SHAKE_RATE)
    clear(add(dataStart, -SHAKE_RATE), SHAKE_RATE)
    mstore8(add(dataStart, -1), 0x1f)
    mstore8(paddedStart, or(shr(248, mload(paddedStart)), 0x80))
    clear(STATE, 200)
    loop([end], ([blockEnd]) => {
      const block = add(blockEnd, -SHAKE_RATE)
      for (const i of range(5)) {
        // The fifth word reaches 24 bytes past the block, into the spare bytes after the state.
        const address = STATE_END - SHAKE_RATE + 32 * i
        mstore(address, xor(mload(offset(block, 32 * i)), at(address)))
      }
      squeeze()
      return [block, gt(block, paddedStart)]
    })
  })

  const reverse = stage('Reversing bytes', () =>
    routine((end, source, length) => {
      const sourceEnd = add(source, length)
      const mirror = add(add(source, end), -32)
      loop([source], ([from]) => {
        const word = reverseBytes(mload(from))
        mstore(sub(mirror, from), word)
        const next = add(from, 32)
        return [next, lt(next, sourceEnd)]
      })
    }),
  )

  return { hash, squeeze, reverse }
}
