import type { Hash } from 'viem'
import type { Queue } from '../../../core/base/queue.ts'
import type { SignedOperation } from '../../../core/protocol/operation.ts'
import type { Store } from '../../vault/storage.ts'
import type { OutboxContext } from '../outbox/context.ts'
import type { Request, Terms } from '../outbox/entry.ts'
import type { FollowUp } from '../outbox/follow-up.ts'
import type { Summary } from '../views.ts'

/** One transaction of a plan, or an operation to export. It becomes one entry of the outbox. */
export interface Step {
  summary: Summary
  request: Request
  terms: Terms | null
  /** Only for an operation from another wallet. */
  operation?: SignedOperation
  /** The row of an equal plain transaction that has stalled. At its nonce only one of the two can be mined. */
  takesOver?: string
}

/** What Confirm acts on. It lies in session storage, so it outlives the worker. */
export interface StoredPreview {
  id: string
  createdAt: number
  accountId: string
  chainId: number
  genesis: Hash | null
  origin: string | null
  steps: Step[]
  followUp: FollowUp | null
  replaces: string | null
  confirmed: boolean
}

export interface PaymentsContext extends OutboxContext {
  previews: Store<StoredPreview[]>
  confirming: Queue
}
