import type { Address, Hash, Hex } from 'viem'
import { toJson } from '../../../core/base/json.ts'
import type { Fees } from '../../../core/chain/fees.ts'
import type { Delivery, Payload } from '../../../core/chain/transactions.ts'
import { callsOf, type Action, type SignedOperation } from '../../../core/protocol/operation.ts'
import type { DeviceChange, Summary } from '../views.ts'
import type { Executable, Executed, NotExecuted, Pending, Queued, Unsent } from './status.ts'

// A row of the outbox is what was confirmed, what has been signed for it, and where it stands (status.ts).
// transitions.ts makes each row from the one before.

/** How an operation of version 2 is to be signed. The key of a registration is made only then. */
export interface Signing {
  express: boolean
  slotChange?: DeviceChange | { kind: 'register'; slot: number }
  /** Whether the review said that it stops a recovery. */
  stopsRecovery?: boolean
  /** See `SignedTerms`. */
  gas: bigint
  repayment: bigint
}

/** To be signed by the keys with this hash, at the account's nonce of that moment. With `nonce`, at no other. */
export type OperationRequest = {
  type: 'operation'
  account: Address
  keysHash: Hex
  action: Action
  nonce?: bigint
  signing?: Signing
}
/** Signed in another wallet. It is in the entry's `operation`. */
export type ForeignRequest = { type: 'foreign'; account: Address }
export type PlainRequest = { type: 'plain'; payload: Payload; nonce?: number }

/** What the user confirmed. */
export type Request = OperationRequest | ForeignRequest | PlainRequest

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

export type SomeAttempts = [Attempt, ...Attempt[]]

/** What every row has. */
export interface Heading {
  id: string
  accountId: string
  chainId: number
  genesis: Hash | null
  createdAt: number
  /** The site that asked for it. */
  origin: string | null
  /** The hash of the id that the site gave its batch. The id itself may be 8 kB long. */
  batchKey?: Hash
  summary: Summary
  /** An entry that must be done before this one is signed. */
  after: string | null
  /** The row that this one tries again, or a stalled equal transaction whose nonce it takes over. */
  replaces?: string
  /** Over all that is fixed at Confirm: see seal.ts. Version 1 made none. */
  seal?: string
}

/** A request, and who pays for it. An operation has no terms if it is only exported. */
export type Order =
  | { request: OperationRequest; terms: Terms | null; operation: null }
  | { request: ForeignRequest; terms: Terms; operation: SignedOperation }
  | { request: PlainRequest; terms: Terms; operation: null }

type Unsigned = Order & { cancellation: null; attempts: []; tried?: false }

interface WithTransaction {
  request: PlainRequest
  terms: Terms
  operation: null
  cancellation: null
  attempts: SomeAttempts
  tried?: false
}

interface WithOperation {
  request: OperationRequest | ForeignRequest
  terms: Terms | null
  operation: SignedOperation
  /** An empty batch at the operation's nonce. */
  cancellation: SignedOperation | null
  attempts: Attempt[]
  /** Whether the node has been asked to try the signed operation, and so has its signatures. */
  tried?: boolean
}

/** A signed row, apart from where it stands. */
export type Signed = Heading & (WithTransaction | WithOperation)

/** The head of the chain when a row was settled. If that block goes, the row is looked at again. */
export interface SettledAt {
  number: bigint
  hash: Hash
  time: number
}

type Unsettled = { settledAt: null; hidden?: false }
/** A `hidden` row has left the list, but is kept for a row that follows it, or for the case of a reorg. */
type Settled = { settledAt: SettledAt; hidden?: boolean }

export type QueuedEntry = Heading & Unsigned & Queued & Unsettled
export type UnsentEntry = Heading & Unsigned & Unsent & Unsettled
export type PendingEntry = Signed & Pending & Unsettled
export type ExecutableEntry = Signed & Executable & Unsettled
export type SettledEntry = Signed & (Executed | NotExecuted) & Settled

export type SignedEntry = PendingEntry | ExecutableEntry | SettledEntry
export type OpenEntry = QueuedEntry | PendingEntry | ExecutableEntry

/** One confirmed request, from before it is signed until the chain has settled it. */
export type Entry = QueuedEntry | UnsentEntry | SignedEntry

export type QueuedAs<Type extends Request['type']> = Extract<QueuedEntry, { request: { type: Type } }>
export type OperationEntry = Extract<SignedEntry, WithOperation>

/** TypeScript narrows no union by a field of a field, so this does it. */
export function requests<Type extends Request['type']>(entry: QueuedEntry, type: Type): entry is QueuedAs<Type> {
  return entry.request.type === type
}

export function isSigned(entry: Entry): entry is SignedEntry {
  return entry.state !== 'queued' && entry.state !== 'unsent'
}

/** Whether money may still move because of it. */
export function isOpen(entry: Entry): entry is OpenEntry {
  return entry.state === 'queued' || entry.state === 'pending' || entry.state === 'executable'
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

export function lastOf(attempts: SomeAttempts): Attempt {
  return attempts.at(-1) ?? attempts[0]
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
