import type { Address, Hash } from 'viem'
import type { Protection } from '../../protocol/choice.ts'
import type { ShownProtection } from '../verify/types.ts'

export interface BlockId {
  number: bigint
  hash: Hash
}

/** A count of blocks, of which the payment's own is the first, or the chain's own finality. */
export type Confirmations = number | 'finalized'

/** All that one operation of a Twofold account paid to one payee in one asset. */
export interface ReceivedPayment {
  /** No other payment has it, and it stays the same if a reorg moves the payment to another transaction or block. */
  id: string
  transactionHash: Hash
  block: BlockId
  payer: Address
  payee: Address
  /** Null for the chain's coin. */
  token: Address | null
  /** What arrived, in the smallest unit. */
  amount: bigint
  /** A stranger's text. Null for a batch, which has none, and for bytes that are not UTF-8. */
  message: string | null
  /** That of the payer's keys. Null if they could not be read. */
  protection: ShownProtection | null
}

/** What a payee asks of every payment. */
export interface PayeeTerms {
  chainId: number
  payee: string
  confirmations: Confirmations
  /** The least protection of the payer's keys. By default `enforced`. */
  protection?: Protection
  /** Payments in earlier blocks do not count. */
  fromBlock?: bigint
}

export interface ExpectedPayment extends PayeeTerms {
  /** The token's address, or null for the chain's coin. */
  token: string | null
  /** The least that must arrive, in the smallest unit. */
  amount: bigint
  /** Only a payment of the coin has one. */
  message?: string
  payer?: string
  /** The ids of payments that have paid for something else. */
  used?: readonly string[] | ReadonlySet<string>
  /** The `block` of an earlier answer. With it, a payment that a reorg undid is told from one that is unknown. */
  seen?: BlockId | null
}

export type RefusalReason =
  | 'reverted'
  | 'not-twofold'
  | 'look-alike'
  | 'payee'
  | 'asset'
  | 'declined'
  | 'payer'
  | 'message'
  | 'amount'
  | 'too-old'
  | 'used'
  | 'invalid'
  | 'protection'

export type UnknownReason = 'not-found' | 'node-error' | 'wrong-chain' | 'unchecked'

export type Refusal = { status: 'refused'; reason: RefusalReason; summary: string }
export type Unknown = { status: 'unknown'; reason: UnknownReason; summary: string }

export type Outcome =
  | { status: 'paid'; reason: 'confirmed'; summary: string; payment: ReceivedPayment }
  | { status: 'pending'; reason: 'unmined' | 'confirmations'; summary: string }
  | { status: 'reorged'; reason: 'block-replaced'; summary: string }
  | Refusal
  | Unknown

/** Only `paid` is a payment. `block` is where the transaction is, or was last seen. */
export type PaymentCheck = Outcome & { transactionHash: Hash; block: BlockId | null }

export interface WatchOptions extends PayeeTerms {
  /** The tokens that count besides the chain's coin. Any contract can report a transfer, so no other does. */
  tokens?: readonly string[]
  /** That of the last update which was handled. It takes the place of `fromBlock`. */
  cursor?: string | null
  /** How many of the newest blocks are read again and again, since a node may lag or the chain change. By default 64. */
  overlap?: number
  /** The pause between two looks, in milliseconds. By default 4,000. */
  pollingInterval?: number
  signal?: AbortSignal
}

/** What one look at the chain found. Handle `reorged` first, since a payment that moved is in `received` too. */
export interface WatchUpdate {
  /** Payments that were received earlier, and whose block has left the chain. */
  reorged: Pick<ReceivedPayment, 'id' | 'transactionHash'>[]
  received: ReceivedPayment[]
  /** Funds that arrived with a signature that is not valid, or with too little protection. */
  refused: (Omit<Refusal, 'status'> & { payment: ReceivedPayment })[]
  /** Transactions that could not be judged. Each is named once, and tried again later. */
  unknown: (Omit<Unknown, 'status'> & { transactionHash: Hash })[]
  /** Why the look stopped early. The next one goes on from there. */
  problem: string | null
  /** Whether it read up to the newest block that has enough confirmations. */
  caughtUp: boolean
  cursor: string
}
