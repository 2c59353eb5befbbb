import type { Address, Client } from 'viem'
import { getTransactionCount } from 'viem/actions'

// A transaction above its sender's nonce waits in the pool, and is mined by surprise once the gap is filled. So the
// node's count is held against `hasNonce`, the answer to a probe's `nonceTest` at the block that `client` reads.

type NonceTest = (nonce: number) => boolean

/** How far from the node's count the true nonce is looked for. */
const NEARBY = 8

/** On a chain that derives addresses in another way, no nonce fits, and the count stands. */
function corrected(count: number, hasNonce: NonceTest): number {
  const nearby = Array.from({ length: 2 * NEARBY + 1 }, (_, i) => count - NEARBY + i)
  return nearby.find((nonce) => nonce >= 0 && hasNonce(nonce)) ?? count
}

/** How many transactions of `address` are mined. If that is `likely`, no request is made. */
export async function minedNonce(
  client: Client,
  address: Address,
  hasNonce: NonceTest,
  likely: number,
): Promise<number> {
  return hasNonce(likely) ? likely : corrected(await getTransactionCount(client, { address }), hasNonce)
}

/** The same, and the nonce that follows those in the pool. Only transactions that two answers report count. */
export async function noncesOf(
  client: Client,
  address: Address,
  hasNonce: NonceTest,
): Promise<{ mined: number; next: number }> {
  const askPending = (): Promise<number> => getTransactionCount(client, { address, blockTag: 'pending' })
  const pending = await askPending()
  if (hasNonce(pending)) return { mined: pending, next: pending }
  const [count, pendingAgain] = await Promise.all([getTransactionCount(client, { address }), askPending()])
  const mined = corrected(count, hasNonce)
  return { mined, next: mined + Math.max(Math.min(pending, pendingAgain) - Math.max(count, mined), 0) }
}
