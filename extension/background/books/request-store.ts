import type { Hash } from 'viem'
import * as z from 'zod/mini'
import { storedHex, storedToken } from '../../core/base/stored-shapes.ts'
import type { Token } from '../../core/chain/tokens.ts'
import type { Format } from '../vault/format.ts'

/** The chain's head at some moment, and the account's balance of the coin and its nonce there. */
export interface Snapshot {
  block: bigint
  time: number
  balance: bigint
  nonce: bigint
}

/** What was asked for. Whether it is paid is never stored: that follows from the history at each look. */
export interface PaymentRequest {
  id: string
  accountId: string
  chainId: number
  genesis: Hash | null
  token: Token | null
  amount: bigint
  label: string
  createdAt: number
  opened: Snapshot
  /** The last payments before it, which a reorg could mine again in a later block. */
  earlier: Hash[]
  /** A removed request is kept while another could otherwise take its payments. */
  removed?: Snapshot
}

const snapshotShape = z.object({ block: z.bigint(), time: z.number(), balance: z.bigint(), nonce: z.bigint() })

/** Oldest first. */
export const PAYMENT_REQUESTS: Format<PaymentRequest[]> = {
  what: 'the payment requests',
  version: 2,
  schema: z.array(
    z.object({
      id: z.string(),
      accountId: z.string(),
      chainId: z.int(),
      genesis: z.nullable(storedHex),
      token: z.nullable(storedToken),
      amount: z.bigint(),
      label: z.string(),
      createdAt: z.number(),
      opened: snapshotShape,
      earlier: z.array(storedHex),
      removed: z.optional(snapshotShape),
    }),
  ),
  whenDamaged: 'refuse',
}

/** Without the removed requests that were never open beside one that stays. */
export function withoutSpent(requests: readonly PaymentRequest[]): PaymentRequest[] {
  const kept = new Set(requests.filter(({ removed }) => !removed))
  // A set's loop also visits what is added to it on the way.
  for (const { accountId, chainId, opened } of kept) {
    for (const other of requests) {
      const isBeside = other.accountId === accountId && other.chainId === chainId
      if (isBeside && other.removed && other.removed.block > opened.block) kept.add(other)
    }
  }
  return requests.filter((request) => kept.has(request))
}
