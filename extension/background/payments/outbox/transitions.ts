import type { SignedOperation } from '../../../core/protocol/operation.ts'
import type {
  Attempt,
  ExecutableEntry,
  Heading,
  OperationEntry,
  Order,
  PendingEntry,
  QueuedAs,
  QueuedEntry,
  SettledAt,
  Signed,
  SignedEntry,
  SomeAttempts,
  UnsentEntry,
} from './entry.ts'
import { executable, NOT_MINED, pending, type Observation } from './status.ts'

// Every step from one row to the next. None of them stores, signs or asks the node.

export function queued(heading: Heading, order: Order): QueuedEntry {
  return {
    ...heading,
    ...order,
    cancellation: null,
    attempts: [],
    state: 'queued',
    cause: null,
    ...NOT_MINED,
    settledAt: null,
  }
}

export function unsent(entry: QueuedEntry, detail: string): UnsentEntry {
  return { ...entry, state: 'unsent', cause: null, detail }
}

/** The row once its operation is signed. Without terms it is only exported. */
export function withOperation(
  entry: QueuedAs<'operation' | 'foreign'>,
  operation: SignedOperation,
): OperationEntry & (PendingEntry | ExecutableEntry) {
  return { ...entry, operation, ...(entry.terms ? pending() : executable('exported')) }
}

/** What stays of a row when it leaves its state. */
function withoutStatus<Row extends Signed>(entry: Row): Row {
  return { ...entry, detail: undefined, shortfalls: undefined }
}

/** The row once `attempt` is signed for it, or is to be sent again. */
export function inFlight(entry: Signed | QueuedAs<'plain'>, earlier: Attempt[], attempt: Attempt): PendingEntry {
  const [first, ...others] = earlier
  const attempts: SomeAttempts = first ? [first, ...others, attempt] : [attempt]
  return { ...withoutStatus({ ...entry, attempts }), ...pending(), settledAt: null, hidden: false }
}

export function withEachAttempt<Row extends Signed>(entry: Row, change: (attempt: Attempt) => Attempt): Row {
  return { ...entry, attempts: entry.attempts.map(change) }
}

/** No transaction was made for the signed operation. `tried` says whether the node has seen it all the same. */
export function notSubmitted(entry: OperationEntry & PendingEntry, detail: string, tried: boolean): ExecutableEntry {
  return { ...entry, ...executable('not-submitted', detail), tried }
}

/** The row once its cancellation is signed for someone else to submit. */
export function cancellationExported(entry: PendingEntry | ExecutableEntry): ExecutableEntry {
  return entry.state === 'executable' ? entry : { ...entry, ...executable('not-submitted') }
}

/** The row as the chain shows it at `head`. `reorged` says that the block at which it was settled is gone. */
export function observed(entry: SignedEntry, seen: Observation, head: SettledAt, reorged: boolean): SignedEntry {
  const standing = reorged ? null : entry.settledAt
  const row = withoutStatus<Signed>(entry)
  if (seen.state === 'pending' || seen.state === 'executable') {
    // On a block that stands, it was settled. An answer that says less comes from a node that knows less.
    return standing ? entry : { ...row, ...seen, settledAt: null, hidden: false }
  }
  const hidden = seen.state === entry.state && entry.hidden
  if (standing) return { ...row, ...seen, settledAt: standing, hidden }
  return { ...withEachAttempt(row, (attempt) => ({ ...attempt, raw: null })), ...seen, settledAt: head, hidden }
}
