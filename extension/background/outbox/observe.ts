import type { PublicClient } from 'viem'
import { readAccount, type AccountState } from '../../chain/account.ts'
import type { Header } from '../../chain/blocks.ts'
import { accountEvent, findOperation, type OperationEvent } from '../../chain/events.ts'
import { unlessRefused } from '../../chain/node-errors.ts'
import { isKnown, receiptOf, type Receipt } from '../../chain/transactions.ts'
import { keysHash } from '../../protocol/keys.ts'
import { operationHash, scopeOf, type SignedOperation } from '../../protocol/operation.ts'
import { competes, currentRound, isOpen, leadingAttempt, type Attempt, type Entry } from './entry.ts'

// What the chain says about a signed entry. Nothing here depends on its former state, so a reorg, a restart of the
// worker and a stranger who submits first need no case of their own. If the node fails, the entry stays as it was.

/** A node behind a load balancer may not know a transaction that its twin has just accepted. */
export const DROP_GRACE_MS = 15_000

export type Observation = Pick<Entry, 'state' | 'cause' | 'detail' | 'hash' | 'receipt'>

export interface Moment {
  client: PublicClient
  /** State is read at this block, and later receipts are left for the next look. */
  head: Header
  now: number
}

type Fate =
  | { fate: 'mined'; attempt: Attempt; receipt: Receipt }
  | { fate: 'waiting' }
  | { fate: 'nonce-used' | 'dropped' | 'refused'; detail: string | null }

function observation(state: Entry['state'], rest: Partial<Observation> = {}): Observation {
  return { state, cause: null, detail: null, hash: null, receipt: null, ...rest }
}

function mined({ transactionHash, blockNumber, gasUsed, effectiveGasPrice, l1Fee }: Receipt): Partial<Observation> {
  const gasPrice = effectiveGasPrice ?? 0n
  return { hash: transactionHash, receipt: { blockNumber, gasUsed, gasPrice, fee: gasUsed * gasPrice + l1Fee } }
}

/** What became of the transactions that compete for the payer's latest nonce. */
async function fateOfRound({ client, head, now }: Moment, entry: Entry): Promise<Fate> {
  const round = currentRound(entry)
  for (const attempt of round) {
    const receipt = await receiptOf(client, attempt.hash)
    if (receipt) return receipt.blockNumber <= head.number ? { fate: 'mined', attempt, receipt } : { fate: 'waiting' }
  }
  for (const { hash } of round) if (await isKnown(client, hash)) return { fate: 'waiting' }

  const last = round.at(-1)!
  const leading = leadingAttempt(entry)
  if (leading && now - leading.sentAt < DROP_GRACE_MS) return { fate: 'waiting' }
  if ((await client.getTransactionCount({ address: last.payer, blockNumber: head.number })) > last.nonce) {
    return { fate: 'nonce-used', detail: null }
  }
  if (leading?.delivery === 'unknown' && leading.raw) return { fate: 'waiting' }
  return leading || last.delivery !== 'refused'
    ? { fate: 'dropped', detail: null }
    : { fate: 'refused', detail: last.refusal }
}

async function observePlain(moment: Moment, entry: Entry): Promise<Observation> {
  const found = await fateOfRound(moment, entry)
  if (found.fate === 'waiting') return observation('pending')
  if (found.fate === 'mined') {
    const state = found.attempt.cancels ? 'cancelled' : found.receipt.status === 'success' ? 'done' : 'failed'
    return observation(state, mined(found.receipt))
  }
  return observation(found.fate === 'nonce-used' ? 'replaced' : 'executable', {
    cause: found.fate,
    detail: found.detail,
  })
}

function eventIn({ logs }: Receipt, operation: SignedOperation): OperationEvent | null {
  const { account } = scopeOf(operation)
  for (const event of logs.map(accountEvent)) {
    if (event?.account === account && event.kind !== 'created' && event.nonce === operation.nonce) return event
  }
  return null
}

/** The event that used the operation's nonce. Our own receipts are tried first, since that needs no log query. */
async function settlingEvent(
  { client }: Moment,
  entry: Entry,
  operation: SignedOperation,
  state: AccountState,
): Promise<{ event: OperationEvent; receipt: Receipt | null } | null> {
  const { account } = scopeOf(operation)
  for (const { hash } of entry.attempts.toReversed()) {
    const receipt = await unlessRefused(receiptOf(client, hash))
    const event = receipt && eventIn(receipt, operation)
    if (event) return { event, receipt }
  }
  const event = await unlessRefused(findOperation(client, account, state, operation.nonce))
  return event && { event, receipt: await unlessRefused(receiptOf(client, event.transactionHash)) }
}

/** An operation without a transaction stays as it is, unless a reorg has just given it its nonce back. */
function unsubmitted(entry: Entry): Observation {
  const { state, cause, detail, terms } = entry
  if (isOpen(entry) && competes(entry)) return observation(state, { cause, detail })
  return observation('executable', { cause: terms ? 'not-submitted' : 'exported' })
}

async function observeOperation(moment: Moment, entry: Entry, operation: SignedOperation): Promise<Observation> {
  const state = await readAccount(moment.client, scopeOf(operation).account, moment.head.number)
  if (state && state.nonce > operation.nonce) {
    const found = await settlingEvent(moment, entry, operation, state)
    if (!found) return observation('pending', { cause: 'no-event' })
    const is = (signed: SignedOperation | null): boolean =>
      !!signed && operationHash(signed) === found.event.proof.signedHash
    const outcome = is(operation) ? 'done' : is(entry.cancellation) ? 'cancelled' : 'replaced'
    return observation(outcome, found.receipt ? mined(found.receipt) : { hash: found.event.transactionHash })
  }

  const found = entry.attempts.length > 0 ? await fateOfRound(moment, entry) : null
  if (found?.fate === 'waiting') return observation('pending')
  // The node contradicts itself, as one behind a load balancer does for a moment.
  if (found?.fate === 'mined' && eventIn(found.receipt, operation)) return observation('pending')
  const { action } = operation
  if (action.kind !== 'transfer' && action.deadline < moment.head.timestamp) return observation('expired')
  if ((state?.nonce ?? 0n) < operation.nonce) return observation('executable', { cause: 'ahead' })
  // Keys change only with the nonce, so these will not rule again in time.
  if (state && state.keysHash !== keysHash(operation.keys)) return observation('expired', { cause: 'other-keys' })
  if (!found) return unsubmitted(entry)
  // Even a receipt that says success: a call to an account that does not exist does nothing.
  if (found.fate === 'mined') return observation('executable', { cause: 'reverted', ...mined(found.receipt) })
  return observation('executable', { cause: found.fate, detail: found.detail })
}

export function observe(moment: Moment, entry: Entry): Promise<Observation> {
  return entry.operation ? observeOperation(moment, entry, entry.operation) : observePlain(moment, entry)
}
