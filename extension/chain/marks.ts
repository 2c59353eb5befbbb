import type { Client } from 'viem'
import { headerAt, latestHeader } from './blocks.ts'

// A mark is how the contracts note a block: `block.number << 48 | block.timestamp`.

/** The first block up to `head` that is not older than `time`, or `head + 1`. It takes about 30 headers. */
async function firstBlockFrom(client: Client, time: bigint, low: bigint, head: bigint): Promise<bigint> {
  for (let high = head + 1n; low < high;) {
    const middle = (low + high) / 2n
    // A block that the node has pruned is older than any that it can help with.
    if (((await headerAt(client, middle))?.timestamp ?? 0n) < time) low = middle + 1n
    else high = middle
  }
  return low
}

export function hintedBlock(mark: bigint): bigint {
  return mark >> 48n
}

/** Every block with the mark's timestamp. The marked one is among them even where the number is another chain's. */
export async function blocksOfMark(client: Client, mark: bigint): Promise<{ fromBlock: bigint; toBlock: bigint }> {
  const time = BigInt.asUintN(48, mark)
  const head = (await latestHeader(client)).number
  const fromBlock = await firstBlockFrom(client, time, 0n, head)
  return { fromBlock, toBlock: (await firstBlockFrom(client, time + 1n, fromBlock, head)) - 1n }
}
