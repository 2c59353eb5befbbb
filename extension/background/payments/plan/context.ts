import type { Hash } from 'viem'
import type { Queue } from '../../../core/base/queue.ts'
import type { SignedOperation } from '../../../core/protocol/operation.ts'
import type { Store } from '../../vault/storage.ts'
import type { OutboxContext } from '../outbox/context.ts'
import type { Request, Terms } from '../outbox/entry.ts'
import type { FollowUp } from '../outbox/follow-up.ts'
import type { Summary } from '../views.ts'
import type { PaidName } from './named-payee.ts'

/** One transaction of a plan, or an operation to export. It becomes one entry of the outbox. */
export interface Step {
  readonly summary: Summary
  readonly request: Request
  readonly terms: Terms | null
  /** Only for an operation from another wallet. */
  readonly operation?: SignedOperation
  /** The row of an equal plain transaction that has stalled. At its nonce only one of the two can be mined. */
  readonly takesOver?: string
}

export interface NewWork {
  readonly kind: 'steps'
  readonly steps: readonly Step[]
}

export interface RetryWork {
  readonly kind: 'retry'
  readonly steps: readonly Step[]
  /** The row that is being tried again. */
  readonly replaces: string
}

export interface FollowUpWork {
  readonly kind: 'followUp'
  readonly followUp: FollowUp
}

/** What Confirm does: it adds rows, puts rows in the place of an unpaid one, or sends once more for a signed one. */
export type Work = NewWork | RetryWork | FollowUpWork

/** What Confirm acts on. It lies in session storage, so it outlives the worker. */
export type StoredPreview<Kind extends Work = Work> = Kind & {
  id: string
  createdAt: number
  accountId: string
  chainId: number
  genesis: Hash | null
  origin: string | null
  /** Whether its fee needs a confirmation of its own. */
  highFee: boolean
  /** The name to look up again at Confirm. */
  paidName?: PaidName
  confirmed: boolean
}

export interface PaymentsContext extends OutboxContext {
  previews: Store<StoredPreview[]>
  confirming: Queue
}
