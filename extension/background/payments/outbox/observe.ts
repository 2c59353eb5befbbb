import { accountState, storedCounters, storedNonce, type AccountState } from '../../../core/chain/account.ts'
import { arrivalsOf, askedOfTokens, fellShort, wasDeclined, type Arrival } from '../../../core/chain/arrivals.ts'
import { eventsAmong, findOperation, usesNonce, type OperationEvent } from '../../../core/chain/events.ts'
import { nodeIsBehind, unlessRefused } from '../../../core/chain/node-errors.ts'
import { nonceTest } from '../../../core/chain/probe.ts'
import type { Receipt } from '../../../core/chain/transactions.ts'
import { logsAfter } from '../../../core/chain/verify/receipt.ts'
import { keysHash } from '../../../core/protocol/keys.ts'
import { accountOf, operationHash, scopeOf, type SignedOperation } from '../../../core/protocol/operation.ts'
import { isCancellation, isOperation } from '../../../core/protocol/records.ts'
import { callsOfEntry } from './declined.ts'
import { competes, lastOf, type Attempt, type OperationEntry, type SignedEntry } from './entry.ts'
import { fateOfRound, type Fate } from './fate.ts'
import { sight, type Moment } from './moment.ts'
import { executable, NOT_MINED, pending, type Executed, type Mined, type Observation, type Pending } from './status.ts'

// What the chain says about a signed entry, at one block. It is derived afresh, so a reorg, a restart of the worker and
// a stranger who submits first need no case of their own. If the node fails, the entry stays as it was.

function mined({ transactionHash, blockNumber, gasUsed, effectiveGasPrice, surcharge }: Receipt): Mined {
  const gasPrice = effectiveGasPrice ?? 0n
  return { hash: transactionHash, receipt: { blockNumber, gasUsed, gasPrice, fee: gasUsed * gasPrice + surcharge } }
}

/** An entry whose calls ran is done only if its tokens paid. */
function executed(entry: SignedEntry, arrivals: Arrival[], receipt: Receipt): Executed {
  const facts = { ...mined(receipt), shortfalls: arrivals.filter(fellShort) }
  const declined = arrivals.filter(wasDeclined).length
  if (declined === 0) return { state: 'done', cause: null, ...facts }
  return { state: 'declined', cause: declined < callsOfEntry(entry).length ? 'partly' : null, ...facts }
}

function unmined({ fate }: Fate): Pending {
  return pending(fate === 'gap' ? 'gap' : null)
}

async function observePlain(moment: Moment, entry: SignedEntry, last: Attempt): Promise<Observation> {
  const { payer } = last
  const found = await fateOfRound(moment, entry, last, await sight(moment, nonceTest(payer), payer))
  if (found.fate === 'waiting' || found.fate === 'gap') return unmined(found)
  if (found.fate === 'mined') {
    const { attempt, receipt } = found
    if (attempt.cancels) return { state: 'cancelled', cause: null, ...mined(receipt) }
    if (receipt.status !== 'success') return { state: 'failed', cause: null, ...mined(receipt) }
    return executed(entry, arrivalsOf(payer, callsOfEntry(entry), receipt.logs), receipt)
  }
  if (found.fate === 'nonce-used') return { state: 'replaced', cause: 'nonce-used', ...NOT_MINED }
  return executable(found.fate, found.detail)
}

function eventIn({ logs }: Receipt, operation: SignedOperation): OperationEvent | null {
  const operations = eventsAmong(logs, scopeOf(operation).account).filter(isOperation)
  return operations.find((event) => usesNonce(event, operation.nonce)) ?? null
}

/** The event that used the operation's nonce. Our own receipts are tried first, since that needs no log query. */
async function settlingEvent(
  { client, receiptOf }: Moment,
  { operation, attempts }: OperationEntry,
  state: AccountState,
): Promise<{ event: OperationEvent; receipt: Receipt | null } | null> {
  const { account } = scopeOf(operation)
  for (const { hash } of attempts.toReversed()) {
    const receipt = await unlessRefused(receiptOf(hash))
    const event = receipt && eventIn(receipt, operation)
    if (event) return { event, receipt }
  }
  const event = await unlessRefused(findOperation(client, account, state, operation.nonce))
  return event && { event, receipt: await unlessRefused(receiptOf(event.transactionHash)) }
}

/**
 * Equal payments at one nonce have one hash. But no two signatures of the wallet are alike, and none can be altered,
 * so they tell which row an event belongs to.
 */
function outcomeOf(entry: OperationEntry, event: OperationEvent, receipt: Receipt | null): Observation {
  const { operation, cancellation } = entry
  const { signedHash, ecdsaSignature, pqSignature } = event.proof
  const facts = receipt ? mined(receipt) : { hash: event.transactionHash, receipt: null }
  // Each cancellation of version 2 has terms of its own, and the row keeps only the last.
  const cancels = event.nonce === operation.nonce && isCancellation({ action: event, terms: event.terms })
  if (cancellation && cancels) return { state: 'cancelled', cause: null, ...facts }
  if (operationHash(operation) !== signedHash) return { state: 'replaced', cause: null, ...facts }
  const { ecdsa, pq } = operation.signatures
  if (ecdsa !== ecdsaSignature || pq !== pqSignature) return { state: 'replaced', cause: 'twin', ...facts }

  const { account } = scopeOf(operation)
  const calls = callsOfEntry(entry)
  if (askedOfTokens(account, calls).length === 0) return { state: 'done', cause: null, shortfalls: [], ...facts }
  const logs = receipt && logsAfter(event, receipt.logs)
  return logs ? executed(entry, arrivalsOf(account, calls, logs), receipt) : pending('no-event', event.transactionHash)
}

/** An operation without a transaction stays as it is, unless a reorg has just given it its nonce back. */
function unsubmitted(entry: OperationEntry): Observation {
  if (entry.state === 'pending' && competes(entry)) return pending(entry.cause)
  if (entry.state === 'executable' && competes(entry)) return executable(entry.cause, entry.detail)
  return executable(entry.terms ? 'not-submitted' : 'exported')
}

/** Whether the keys that signed an operation will not rule again while the account is at its nonce. */
async function keysHavePassed({ client }: Moment, operation: SignedOperation, state: AccountState): Promise<boolean> {
  // In version 1, keys change only with the nonce.
  if (!operation.terms) return state.keysHash !== keysHash(operation.keys)
  // A recovery changes them at any nonce, so an earlier epoch may only mean that the node has not seen it yet.
  if (state.epoch! <= operation.terms.epoch) return false
  const stored = await storedCounters(client, accountOf(operation))
  if (stored.epoch !== state.epoch || stored.nonce !== state.nonce) throw nodeIsBehind()
  return true
}

async function observeOperation(moment: Moment, entry: OperationEntry): Promise<Observation> {
  const { client, head, now } = moment
  const { operation } = entry
  const account = accountOf(operation)
  const last = entry.attempts.at(-1)
  const payer = last?.payer ?? operation.keys.owner
  const { state, hasNonce } = await sight(moment, { state: accountState(account), hasNonce: nonceTest(payer) }, payer)
  if (state && state.nonce > operation.nonce) {
    const found = await settlingEvent(moment, entry, state)
    // A node that is taking in a block may answer from it, as Anvil does. At the head, the nonce is still unused, and
    // the next operation would be signed at it.
    if (found && found.event.blockNumber > head.number) return pending()
    if (found) return outcomeOf(entry, found.event, found.receipt)
    if ((await storedNonce(client, account)) !== state.nonce) throw nodeIsBehind()
    return pending('no-event')
  }

  const found = last && (await fateOfRound(moment, entry, last, hasNonce))
  if (found?.fate === 'waiting' || found?.fate === 'gap') return unmined(found)
  // The node contradicts itself, as one behind a load balancer does for a moment.
  if (found?.fate === 'mined' && eventIn(found.receipt, operation)) return pending()
  const { deadline } = operation.action
  // "Never" takes both clocks: on the node's word alone, a payment that can still be executed would be given up.
  if (deadline !== undefined && deadline < head.timestamp && deadline * 1000n < BigInt(now)) {
    // It takes two answers on the nonce too, since one that is too low would hide that it was paid.
    if ((await storedNonce(client, account)) !== (state?.nonce ?? 0n)) throw nodeIsBehind()
    return { state: 'expired', cause: null, ...NOT_MINED }
  }
  if ((state?.nonce ?? 0n) < operation.nonce) return executable('ahead')
  if (state && (await keysHavePassed(moment, operation, state)))
    return { state: 'expired', cause: 'other-keys', ...NOT_MINED }
  if (!found) return unsubmitted(entry)
  // Even a receipt that says success: a call to an account that does not exist does nothing.
  if (found.fate === 'mined') return { ...executable('reverted'), ...mined(found.receipt) }
  return executable(found.fate, found.detail)
}

export function observe(moment: Moment, entry: SignedEntry): Promise<Observation> {
  return entry.operation ? observeOperation(moment, entry) : observePlain(moment, entry, lastOf(entry.attempts))
}
