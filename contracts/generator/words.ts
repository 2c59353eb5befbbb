// Helpers for words that hold several numbers side by side.
import type { Packing } from '../../extension/protocol/expanded-key-layout.ts'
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
 * Moves the four lowest fields of `word` into lanes. Each product adds a shifted copy of the fields, which does not
 * overlap them if a lane is at least as wide as three fields, less the case that the guard below admits.
 */
export function spread(word: Operand, fieldBits: number, laneBits: number): Value {
  const gap = laneBits - fieldBits
  if (gap < 2 * fieldBits - 4) throw new Error('The lanes are too narrow to spread these fields.')
  const fields = and(word, ones(4 * fieldBits))
  const pairs = and(mul(fields, 1n + bit(2 * gap)), broadcast(ones(2 * fieldBits), 2 * laneBits, 2))
  return and(mul(pairs, 1n + bit(gap)), broadcast(ones(fieldBits), laneBits, 4))
}

/** Returns a function that reads the next vector of a packing that starts at `pointer` in the calldata. */
export function vectorReader(packing: Packing, pointer: Operand): () => Operand {
  const words: Value[] = []
  // A short word is loaded together with the bytes before it, which no mask lets through.
  const load = (index: number) => calldataload(offset(pointer, (index + 1) * packing.wordBytes - 32))
  let next = 0
  return () =>
    packing.vectors[next++]!.map(({ word, from, to, bits }) =>
      and(shift((words[word] ??= load(word)), to - from), broadcast(ones(bits, to), packing.laneBits, packing.lanes)),
    ).reduce((low, high) => or(low, high))
}
