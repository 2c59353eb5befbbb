import type { Client } from 'viem'
import { headerAt, latestHeader } from './blocks.ts'
import { askAgain, knownHeader } from './lag.ts'
import type { BlockRange } from './logs.ts'
import { unlessRefused } from './node-errors.ts'

// A mark is how the contracts note a block: `block.number << 48 | block.timestamp`.

/** A block this close to the head is missing because the node lags, and not because it was pruned. */
const RECENT_BLOCKS = 128n

/** The first block up to `head` that is not older than `time`, or `head + 1`. It takes about 30 headers. */
export async function firstBlockFrom(client: Client, time: bigint, low: bigint, head: bigint): Promise<bigint> {
  for (let high = head + 1n; low < high;) {
    const middle = (low + high) / 2n
    const header = await unlessRefused((head - middle < RECENT_BLOCKS ? knownHeader : headerAt)(client, middle))
    // A block that the node has pruned is older than any that it can help with.
    if ((header?.timestamp ?? 0n) < time) low = middle + 1n
    else high = middle
  }
  return low
}

export function hintedBlock(mark: bigint): bigint {
  return mark >> 48n
}

export function timeOfMark(mark: bigint): bigint {
  return BigInt.asUintN(48, mark)
}

/** Whether the hinted block has the mark's time. On Arbitrum the number is that of an Ethereum block. */
export async function hintHolds(client: Client, mark: bigint): Promise<boolean> {
  return (await unlessRefused(knownHeader(client, hintedBlock(mark))))?.timestamp === timeOfMark(mark)
}

/** Every block with the mark's timestamp. The marked one is among them even where the number is another chain's. */
export async function blocksOfMark(client: Client, mark: bigint): Promise<BlockRange> {
  const time = timeOfMark(mark)
  const { number: head } = await askAgain(
    () => latestHeader(client),
    ({ timestamp }) => timestamp >= time,
  )
  const fromBlock = await firstBlockFrom(client, time, 0n, head)
  return { fromBlock, toBlock: (await firstBlockFrom(client, time + 1n, fromBlock, head)) - 1n }
}

/** As `blocksOfMark`, in one request where the hint holds. */
export async function markedBlocks(client: Client, mark: bigint): Promise<BlockRange> {
  const block = hintedBlock(mark)
  return (await hintHolds(client, mark)) ? { fromBlock: block, toBlock: block } : blocksOfMark(client, mark)
}
