import { larger, smaller } from '../fees.ts'
import type { BlockRange } from '../logs.ts'

// Sets of blocks, as ranges that are in order and do not touch.

export function widthOf({ fromBlock, toBlock }: BlockRange): bigint {
  return toBlock - fromBlock + 1n
}

export function holds({ fromBlock, toBlock }: BlockRange, block: bigint): boolean {
  return fromBlock <= block && block <= toBlock
}

/** The newest `count` blocks of a range. */
export function endOf({ fromBlock, toBlock }: BlockRange, count: bigint): BlockRange {
  return { fromBlock: larger(fromBlock, toBlock - count + 1n), toBlock }
}

export function without(ranges: readonly BlockRange[], cut: BlockRange): BlockRange[] {
  if (widthOf(cut) <= 0n) return [...ranges]
  return ranges
    .flatMap(({ fromBlock, toBlock }) => [
      { fromBlock, toBlock: smaller(toBlock, cut.fromBlock - 1n) },
      { fromBlock: larger(fromBlock, cut.toBlock + 1n), toBlock },
    ])
    .filter((range) => widthOf(range) > 0n)
}

/** Adds a range that ends no earlier than any of `ranges`. */
export function withNewest(ranges: readonly BlockRange[], newest: BlockRange): BlockRange[] {
  if (widthOf(newest) <= 0n) return [...ranges]
  const older = without(ranges, newest)
  const touching = older.at(-1)?.toBlock === newest.fromBlock - 1n ? older.pop()! : newest
  return [...older, { fromBlock: touching.fromBlock, toBlock: newest.toBlock }]
}
