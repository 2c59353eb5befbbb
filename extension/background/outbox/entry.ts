import type { Address, Hash, Hex } from 'viem'
import type { Fees } from '../../chain/fees.ts'
import type { Delivery, Payload } from '../../chain/transactions.ts'
import type { Action, SignedOperation } from '../../protocol/operation.ts'
import type { EntryState, EntryView, Summary } from '../views/payment.ts'

/** What the user confirmed. */
export type Request =
  /** To be signed by the keys with this hash, at the account's nonce of that moment. */
  | { type: 'operation'; account: Address; keysHash: Hex; action: Action }
  /** Signed in another wallet. It is in the entry's `operation`. */
  | { type: 'foreign'; account: Address }
  | { type: 'plain'; payload: Payload }

/** Who pays for a transaction, and the most that the user agreed to. */
export interface Terms {
  payer: Address
  gas: bigint
  fees: Fees
  /** In wei, with a rollup's L1 fee. */
  maximum: bigint
}

/** One signed transaction. It is stored, as `unknown`, before it is broadcast. */
export type Attempt = Terms &
  Delivery & {
    hash: Hash
    /** Dropped once the entry is settled: it can be 100 kB. */
    raw: Hex | null
    nonce: number
    cancels: boolean
    sentAt: number
  }

/** Why an entry is in its state, where that is not plain. */
export type Cause =
  | 'locked' // queued or pending: the next step needs a key
  | 'waiting' // queued: behind another entry
  | 'no-event' // pending: the nonce is used, and the node does not show by what
  | 'ahead' // executable: the account has not reached its nonce, after a reorg or a node's false answer
  | 'other-keys' // expired: other keys rule at its nonce
  | 'exported'
  | 'not-submitted' // signed, but no transaction was made
  | 'refused'
  | 'dropped'
  | 'reverted'
  | 'nonce-used' // the payer's nonce went to another transaction

/** One confirmed request, from before it is signed until the chain has settled it. */
export interface Entry {
  id: string
  accountId: string
  chainId: number
  genesis: Hash | null
  createdAt: number
  origin: string | null
  summary: Summary
  request: Request
  /** Null if the operation is only exported. */
  terms: Terms | null
  /** An entry that must be done before this one is signed. */
  after: string | null

  operation: SignedOperation | null
  /** An empty batch at the operation's nonce. */
  cancellation: SignedOperation | null
  attempts: Attempt[]

  state: EntryState
  cause: Cause | null
  detail: string | null
  /** The transaction that settled or reverted it. */
  hash: Hash | null
  receipt: EntryView['receipt']
  /** The head of the chain when it was settled. If that block goes, the entry is looked at again. */
  settledAt: { number: bigint; hash: Hash; time: number } | null
}

/** Whether money may still move because of it. */
export function isOpen({ state }: Entry): boolean {
  return state === 'queued' || state === 'pending' || state === 'executable'
}

/** Whether an open entry may still take its account's present nonce. */
export function competes({ cause }: Entry): boolean {
  return cause !== 'no-event' && cause !== 'ahead'
}

/** The transactions that compete for the payer's latest nonce. At most one of them can be mined. */
export function currentRound({ attempts }: Entry): Attempt[] {
  const last = attempts.at(-1)
  return attempts.filter(({ payer, nonce }) => payer === last?.payer && nonce === last.nonce)
}

/** The one among them that a node would keep. */
export function leadingAttempt(entry: Entry): Attempt | undefined {
  return currentRound(entry).findLast(({ delivery }) => delivery !== 'refused')
}
