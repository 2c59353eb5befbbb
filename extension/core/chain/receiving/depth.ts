// How deep a block lies, and whether it is still on the chain.
import type { Client } from 'viem'
import { getBlock } from 'viem/actions'
import type { Header } from '../blocks.ts'
import { smaller } from '../fees.ts'
import { knownHeader } from '../lag.ts'
import { nodeIsBehind } from '../node-errors.ts'
import type { BlockId, Confirmations } from './types.ts'

/** Each link is a request, and the nodes of one endpoint do not disagree for longer than this. */
const MAX_LINKS = 32n

/** The newest block that has enough confirmations. It is below 0 on a chain that is too short. */
export async function confirmedBlock(client: Client, head: Header, confirmations: Confirmations): Promise<bigint> {
  if (confirmations !== 'finalized') return head.number - BigInt(confirmations) + 1n
  return smaller((await getBlock(client, { blockTag: 'finalized' })).number, head.number)
}

/** A node that lacks the block cannot say, so that is an error. */
export async function isReplaced(client: Client, { number, hash }: BlockId): Promise<boolean> {
  const header = await knownHeader(client, number)
  if (!header) throw nodeIsBehind()
  return header.hash !== hash
}

/**
 * Throws unless the blocks that confirm `block` descend from it. Block numbers alone would not do, since the receipt
 * may come from a node on a fork that was given up, and the head from another.
 */
export async function assertBuiltOn(client: Client, block: BlockId, confirmations: Confirmations): Promise<void> {
  const last =
    confirmations === 'finalized'
      ? (await getBlock(client, { blockTag: 'finalized' })).number
      : block.number + BigInt(confirmations) - 1n
  if (last < block.number || (await isReplaced(client, block))) throw nodeIsBehind()
  for (let parent = block; parent.number < smaller(last, block.number + MAX_LINKS);) {
    const child = await knownHeader(client, parent.number + 1n)
    if (child?.parentHash !== parent.hash) throw nodeIsBehind()
    parent = child
  }
}
