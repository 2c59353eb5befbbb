import { accountState, storedNonce, type AccountState } from '../../../core/chain/account.ts'
import { arrivalsOf, askedOfTokens, fellShort, wasDeclined, type Arrival } from '../../../core/chain/arrivals.ts'
import { accountEvent, findOperation, type OperationEvent } from '../../../core/chain/events.ts'
import { nodeIsBehind, unlessRefused } from '../../../core/chain/node-errors.ts'
import { nonceTest } from '../../../core/chain/probe.ts'
import type { Receipt } from '../../../core/chain/transactions.ts'
import { logsAfter } from '../../../core/chain/verify/receipt.ts'
import { keysHash } from '../../../core/protocol/keys.ts'
import { accountOf, operationHash, scopeOf, type SignedOperation } from '../../../core/protocol/operation.ts'
import { callsOfEntry } from './declined.ts'
import { competes, isOpen, type Entry } from './entry.ts'
import { fateOfRound, type Fate } from './fate.ts'
import { sight, type Moment } from './moment.ts'

// What the chain says about a signed entry, at one block. It is derived afresh, so a reorg, a restart of the worker and
// a stranger who submits first need no case of their own. If the node fails, the entry stays as it was.

export type Observation = Pick<Entry, 'state' | 'cause' | 'detail' | 'hash' | 'receipt' | 'shortfalls'>

function observation(state: Entry['state'], rest: Partial<Observation> = {}): Observation {
  return { state, cause: null, detail: null, hash: null, receipt: null, shortfalls: [], ...rest }
}

function mined({ transactionHash, blockNumber, gasUsed, effectiveGasPrice, surcharge }: Receipt): Partial<Observation> {
  const gasPrice = effectiveGasPrice ?? 0n
  return { hash: transactionHash, receipt: { blockNumber, gasUsed, gasPrice, fee: gasUsed * gasPrice + surcharge } }
}

/** An entry whose calls ran is done only if its tokens paid. */
function executed(entry: Entry, arrivals: Arrival[], receipt: Receipt): Observation {
  const facts = { ...mined(receipt), shortfalls: arrivals.filter(fellShort) }
  const declined = arrivals.filter(wasDeclined).length
  if (declined === 0) return observation('done', facts)
  return observation('declined', { ...facts, cause: declined < callsOfEntry(entry).length ? 'partly' : null })
}

function inFlight({ fate }: Fate): Observation {
  return observation('pending', { cause: fate === 'gap' ? 'gap' : null })
}

async function observePlain(moment: Moment, entry: Entry): Promise<Observation> {
  const { payer } = entry.attempts.at(-1)!
  const found = await fateOfRound(moment, entry, await sight(moment, nonceTest(payer), payer))
  if (found.fate === 'waiting' || found.fate === 'gap') return inFlight(found)
  if (found.fate === 'mined') {
    const { attempt, receipt } = found
    if (attempt.cancels) return observation('cancelled', mined(receipt))
    if (receipt.status !== 'success') return observation('failed', mined(receipt))
    return executed(entry, arrivalsOf(payer, callsOfEntry(entry), receipt.logs), receipt)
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
  { client, receiptOf }: Moment,
  entry: Entry,
  operation: SignedOperation,
  state: AccountState,
): Promise<{ event: OperationEvent; receipt: Receipt | null } | null> {
  const { account } = scopeOf(operation)
  for (const { hash } of entry.attempts.toReversed()) {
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
function outcomeOf({ proof }: OperationEvent, operation: SignedOperation, { cancellation }: Entry): Observation {
  if (cancellation && operationHash(cancellation) === proof.signedHash) return observation('cancelled')
  if (operationHash(operation) !== proof.signedHash) return observation('replaced')
  const { ecdsa, pq } = operation.signatures
  const isOurs = ecdsa === proof.ecdsaSignature && pq === proof.pqSignature
  return isOurs ? observation('done') : observation('replaced', { cause: 'twin' })
}

/** An operation without a transaction stays as it is, unless a reorg has just given it its nonce back. */
function unsubmitted(entry: Entry): Observation {
  const { state, cause, detail, terms } = entry
  if (isOpen(entry) && competes(entry)) return observation(state, { cause, detail })
  return observation('executable', { cause: terms ? 'not-submitted' : 'exported' })
}

async function observeOperation(moment: Moment, entry: Entry, operation: SignedOperation): Promise<Observation> {
  const { client, head, now } = moment
  const versioned = accountOf(operation)
  const account = versioned.address
  const payer = entry.attempts.at(-1)?.payer ?? operation.keys.owner
  const { state, hasNonce } = await sight(moment, { state: accountState(versioned), hasNonce: nonceTest(payer) }, payer)
  if (state && state.nonce > operation.nonce) {
    const found = await settlingEvent(moment, entry, operation, state)
    if (found) {
      const { event, receipt } = found
      const outcome = outcomeOf(event, operation, entry)
      const calls = callsOfEntry(entry)
      if (outcome.state !== 'done' || askedOfTokens(account, calls).length === 0) {
        return { ...outcome, ...(receipt ? mined(receipt) : { hash: event.transactionHash }) }
      }
      const logs = receipt && logsAfter(event, receipt.logs)
      if (logs) return executed(entry, arrivalsOf(account, calls, logs), receipt)
      return observation('pending', { cause: 'no-event', hash: event.transactionHash })
    }
    if ((await storedNonce(client, versioned)) !== state.nonce) throw nodeIsBehind()
    return observation('pending', { cause: 'no-event' })
  }

  const found = entry.attempts.length > 0 ? await fateOfRound(moment, entry, hasNonce) : null
  if (found?.fate === 'waiting' || found?.fate === 'gap') return inFlight(found)
  // The node contradicts itself, as one behind a load balancer does for a moment.
  if (found?.fate === 'mined' && eventIn(found.receipt, operation)) return observation('pending')
  const { action } = operation
  // "Never" takes both clocks: on the node's word alone, a payment that can still be executed would be given up.
  if (action.kind !== 'transfer' && action.deadline < head.timestamp && action.deadline * 1000n < BigInt(now)) {
    // It takes two answers on the nonce too, since one that is too low would hide that it was paid.
    if ((await storedNonce(client, versioned)) !== (state?.nonce ?? 0n)) throw nodeIsBehind()
    return observation('expired')
  }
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
