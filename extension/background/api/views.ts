// The shapes that pages see. Each folder of the background defines its own.
import type { Hex, TypedDataDefinition } from 'viem'
import type { Subject } from '../accounts/owner-asks.ts'
import type { OutsideOwner } from '../accounts/views.ts'
import type { Summary } from '../payments/views.ts'

export type * from '../accounts/security-views.ts'
export type * from '../accounts/views.ts'
export type * from '../books/views.ts'
export type * from '../dapps/views.ts'
export type * from '../history/views.ts'
export type * from '../payments/views.ts'

/** A signature that the wallet needs from a passkey or a hardware wallet. */
export interface OwnerAskView {
  id: string
  title: string
  accountId: string | null
  chainId: number | null
  /** What waits for it: a row, the review of a cancellation, a site's request for a signature, or nothing. */
  subject: Subject
  /** What the row does, or the one that is to be cancelled, and the site that asked for it. */
  summary: Summary | null
  origin: string | null
  owner: OutsideOwner
  /** Whether this owner is about to take another's place. */
  isNext: boolean
  /** A passkey's challenge. */
  hash: Hex
  /** What a hardware wallet signs. */
  typed: TypedDataDefinition
}
