import { numberToHex, type Address, type Client } from 'viem'
import type { Header } from '../blocks.ts'
import type { BlockRange } from '../logs.ts'
import { findCause, NodeUnavailableError, refusalOf } from '../node-errors.ts'
import { balance, heldTokens, probe, type Question } from '../probe.ts'

/** The balance of the chain's coin, and then that of each token. Null for a token that does not answer. */
export type Holdings = (bigint | null)[]

export function holdingsOf(account: Address, tokens: readonly Address[]): Question<bigint | null>[] {
  return [balance(account), ...tokens.map((token) => heldTokens(token, account))]
}

/** Null if the node lacks what was asked for, as most lack old state. A node that is down is still an error. */
export async function unlessLacking<T>(request: Promise<T>): Promise<T | null> {
  try {
    return await request
  } catch (error) {
    const kind = findCause(error, NodeUnavailableError)?.kind
    if (refusalOf(error) === undefined && (!kind || kind === 'limited' || kind === 'unreachable')) throw error
    return null
  }
}

/** What an account held at an earlier block, if the node can tell. */
export type PastHoldings = (block: bigint) => Promise<Holdings | null>

export function pastHoldings(client: Client, head: Header, account: Address, tokens: readonly Address[]): PastHoldings {
  // A probe needs the block's time only to notice a node that has not reached it, and this block is long past.
  return (number) => unlessLacking(probe(client, { ...head, number, timestamp: 0n }, holdingsOf(account, tokens)))
}

/** A block of the range, after its first, in which the holdings became what they are `now`. It is found by halving. */
export async function blockOfChange(at: PastHoldings, now: Holdings, range: BlockRange): Promise<bigint | null> {
  const differs = (then: Holdings): boolean => then.some((amount, i) => (amount ?? 0n) !== (now[i] ?? 0n))
  let { fromBlock: before, toBlock: after } = range
  const first = await at(before)
  if (!first || !differs(first)) return null
  while (after - before > 1n) {
    const middle = (before + after) / 2n
    const then = await at(middle)
    if (!then) return null
    if (differs(then)) before = middle
    else after = middle
  }
  return after
}

/** Whether transfers of the coin left logs in this block. EIP-7708 came in the same fork as this field of a header. */
export async function logsCoinAt(client: Client, block: bigint): Promise<boolean> {
  const header = await unlessLacking(
    client.request({ method: 'eth_getBlockByNumber', params: [numberToHex(block), false] }),
  )
  return !!header && 'blockAccessListHash' in header
}
