import type { Hash } from 'viem'
import type { Arrival } from '../../../core/chain/arrivals.ts'
import type { EntryView } from '../views.ts'

// Where a row stands. Each state names the causes that it can have. `EntryState` says what the states mean.

/** What the wallet knows of the transaction that settled or reverted a row. */
export interface Mined {
  hash: Hash
  /** Null while the node has shown the event, but no receipt. */
  receipt: EntryView['receipt']
}

export interface NotMined {
  hash: null
  receipt: null
}

export const NOT_MINED: NotMined = { hash: null, receipt: null }

export interface Queued extends NotMined {
  state: 'queued'
  /** It needs the vault, is behind another row, or needs its outside owner. */
  cause: 'locked' | 'waiting' | 'owner' | null
}

export interface Unsent extends NotMined {
  state: 'unsent'
  cause: null
  /** Why, as a sentence. */
  detail: string
}

export interface Pending {
  state: 'pending'
  cause:
    | 'locked' // The next step needs a key.
    | 'no-event' // The nonce is used, and the node does not show by what, or with `hash`, what a token did.
    | 'gap' // The payer has a lower nonce to use first.
    | null
  hash: Hash | null
  receipt: null
}

export type Executable = (Mined | NotMined) & {
  state: 'executable'
  cause:
    | 'ahead' // The account has not reached its nonce, after a reorg or a node's false answer.
    | 'exported'
    | 'not-submitted' // It is signed, but no transaction was made.
    | 'refused'
    | 'dropped'
    | 'reverted'
    | 'nonce-used' // The payer's nonce went to another transaction.
  /** The node's refusal, or why it was not submitted. */
  detail: string | null
}

/** Its calls ran. `partly` says that a token declined some of them, and the others went through. */
export type Executed = Mined & {
  /** Its token payments of which less arrived than was signed, or nothing. */
  shortfalls: Arrival[]
} & ({ state: 'done'; cause: null } | { state: 'declined'; cause: 'partly' | null })

export type NotExecuted =
  | (Mined & { state: 'cancelled' | 'failed'; cause: null })
  /** Another operation used the account's nonce. A `twin` is an equal payment that was signed elsewhere. */
  | (Mined & { state: 'replaced'; cause: 'twin' | null })
  /** Another transaction used the nonce of a plain one. */
  | (NotMined & { state: 'replaced'; cause: 'nonce-used' })
  /** Its deadline has passed, or other keys rule at its nonce. */
  | (NotMined & { state: 'expired'; cause: 'other-keys' | null })

/** What the chain says about a signed row. */
export type Observation = Pending | Executable | Executed | NotExecuted

export type Cause = NonNullable<(Queued | Observation)['cause']>

export function pending(cause: Pending['cause'] = null, hash: Hash | null = null): Pending {
  return { state: 'pending', cause, hash, receipt: null }
}

export function executable(cause: Executable['cause'], detail: string | null = null): Executable {
  return { state: 'executable', cause, detail, ...NOT_MINED }
}
