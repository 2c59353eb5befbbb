import type { Address, Hash, Hex } from 'viem'
import { toJson } from '../../../core/base/json.ts'
import type { Arrival } from '../../../core/chain/arrivals.ts'
import type { Fees } from '../../../core/chain/fees.ts'
import type { Delivery, Payload } from '../../../core/chain/transactions.ts'
import { callsOf, type Action, type SignedOperation } from '../../../core/protocol/operation.ts'
import type { EntryState, EntryView, Summary } from '../views.ts'

/** What the user confirmed. */
export type Request =
  /** To be signed by the keys with this hash, at the account's nonce of that moment. With `nonce`, at no other. */
  | { type: 'operation'; account: Address; keysHash: Hex; action: Action; nonce?: bigint }
  /** Signed in another wallet. It is in the entry's `operation`. */
  | { type: 'foreign'; account: Address }
  | { type: 'plain'; payload: Payload; nonce?: number }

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
    /** The head of the chain when it was sent. Version 1 did not note it. */
    block?: bigint
  }

/** Why an entry is in its state, where that is not plain. */
export type Cause =
  | 'locked' // queued or pending: the next step needs a key
  | 'waiting' // queued: behind another entry
  | 'no-event' // pending: the nonce is used, and the node does not show by what, or with `hash`, what a token did
  | 'partly' // declined: its other calls went through
  | 'ahead' // executable: the account has not reached its nonce, after a reorg or a node's false answer
  | 'gap' // pending: the payer has a lower nonce to use first
  | 'twin' // replaced: by an equal payment that was signed elsewhere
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
  /** The row that this one tries again, or a stalled equal transaction whose nonce it takes over. */
  replaces?: string
  /** Over all fields above: see seal.ts. Version 1 made none. */
  seal?: string

  operation: SignedOperation | null
  /** An empty batch at the operation's nonce. */
  cancellation: SignedOperation | null
  attempts: Attempt[]
  /** Whether the node has been asked to try the signed operation, and so has its signatures. */
  tried?: boolean
  /** A settled row that has left the list, but is kept for a row that follows it, or for the case of a reorg. */
  hidden?: boolean

  state: EntryState
  cause: Cause | null
  detail: string | null
  /** The transaction that settled or reverted it. */
  hash: Hash | null
  receipt: EntryView['receipt']
  /** Its token payments of which less arrived than was signed, or nothing. Version 1 did not note them. */
  shortfalls?: Arrival[]
  /** The head of the chain when it was settled. If that block goes, the entry is looked at again. */
  settledAt: { number: bigint; hash: Hash; time: number } | null
}

/** Whether money may still move because of it. */
export function isOpen({ state }: Entry): boolean {
  return state === 'queued' || state === 'pending' || state === 'executable'
}

/** Whether it was confirmed and has ended unpaid, though the user did not call it off. It stays until dismissed. */
export function isOwed({ state, hidden }: Pick<Entry, 'state' | 'hidden'>): boolean {
  return !hidden && ['unsent', 'expired', 'failed', 'replaced', 'declined'].includes(state)
}

/** Whether the step that must come before this one is done, at its first try or at a later one. */
export function isDue({ after }: Entry, entries: readonly Entry[]): boolean {
  return !after || entries.some(({ id, replaces, state }) => state === 'done' && (id === after || replaces === after))
}

/** How long a settled entry is asked about while the node has shown no receipt for it. */
const LATE_RECEIPT_MS = 10 * 60_000

export function awaitsReceipt({ state, settledAt, receipt }: Entry, now: number): boolean {
  return !!settledAt && !receipt && state !== 'expired' && now - settledAt.time < LATE_RECEIPT_MS
}

/** Whether two requests move the same things from the same account, whatever their deadlines and their gas. */
export function isSameRequest(a: Request, b: Request): boolean {
  function movements(request: Request): string | null {
    if (request.type === 'foreign') return null
    const calls = request.type === 'plain' ? [request.payload] : callsOf(request.action)
    const from = request.type === 'plain' ? null : request.account
    return calls.length > 0 ? toJson([from, calls.map(({ to, value, data }) => [to, value, data])]) : null
  }
  return movements(a) !== null && movements(a) === movements(b)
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
