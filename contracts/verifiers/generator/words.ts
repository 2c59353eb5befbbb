// Helpers for words that hold several numbers side by side.
import { THINNING_FACTOR, type Packing } from '../layout.ts'
import { and, calldataload, mstore, mul, offset, or, shift } from './evm/instructions.ts'
import type { Operand, Value } from './evm/program.ts'

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index)
}

export function bit(position: number): bigint {
  return 1n << BigInt(position)
}

/** `count` ones, starting at bit `from`. */
export function ones(count: number, from = 0): bigint {
  return (bit(count) - 1n) * bit(from)
}

/** `value` in each of `count` lanes of `width` bits. */
export function broadcast(value: bigint | number, width: number, count: number): bigint {
  return range(count).reduce((word, lane) => word + BigInt(value) * bit(lane * width), 0n)
}

/** Stores constants of 64 bits one after the other. Their number must be a multiple of four. */
export function storeTable(address: number, entries: bigint[]): void {
  for (let i = 0; i < entries.length; i += 4) {
    const word = entries.slice(i, i + 4).reduce((high, entry) => (high << 64n) | entry)
    mstore(address + 8 * i, word)
  }
}

/**
 * Moves the four lowest fields of `word`, each at most `max`, into lanes: first the pairs apart, then the fields of
 * each pair. Each product adds a shifted copy, whose upper half is kept. Where the copy overlaps the original, the
 * original's top bits are added to the copy's lower half, and must not carry out of it.
 */
export function spread(word: Operand, fieldBits: number, max: number, laneBits: number): Value {
  const gap = laneBits - fieldBits
  const overlap = Math.max(0, 2 * fieldBits - gap)
  if (max + 2 ** overlap > 2 ** fieldBits || 2 * overlap > fieldBits)
    throw new Error('Spreading these fields could carry.')
  const fields = and(word, ones(4 * fieldBits))
  const pairs = and(mul(fields, 1n + bit(2 * gap)), broadcast(ones(2 * fieldBits), 2 * laneBits, 2))
  return and(mul(pairs, 1n + bit(gap)), broadcast(ones(fieldBits), laneBits, 4))
}

/** Returns a function that reads the next vector of a packing that starts at `pointer` in the calldata. */
export function vectorReader(packing: Packing, pointer: Operand): () => Operand {
  const words: Value[] = []
  function load(index: number) {
    // A short word is loaded together with the bytes before it. They stay above its lanes, and no mask lets them through.
    const word = calldataload(offset(pointer, (index + 1) * packing.wordBytes - 32))
    return packing.thinned ? mul(word, THINNING_FACTOR) : word
  }
  let next = 0
  return () => {
    const pieces = packing.vectors[next++]!
    for (const { word } of pieces) words[word] ??= load(word)
    const mask = (bits: number, to: number) => broadcast(ones(bits, to), packing.laneBits, packing.lanes)
    return pieces
      .map(({ word, from, to, bits }) => and(shift(words[word]!, to - from), mask(bits, to)))
      .reduce((low, high) => or(low, high))
  }
}
