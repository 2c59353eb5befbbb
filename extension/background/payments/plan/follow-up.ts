import type { Address } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { larger, replacementFees } from '../../../core/chain/fees.ts'
import { refusalOf } from '../../../core/chain/node-errors.ts'
import { standInTransaction } from '../../../core/chain/stand-in.ts'
import { paymentCall } from '../../../core/chain/tokens.ts'
import { InputError } from '../../../core/input/errors.ts'
import { scopeOf } from '../../../core/protocol/operation.ts'
import { transactionCost, type Cost } from '../../accounts/costs.ts'
import { currentRound, leadingAttempt, type Attempt, type Entry } from '../outbox/entry.ts'
import { assertOffered, CANCELLATION, fingerprint, type FollowUp } from '../outbox/follow-up.ts'
import type { EntryAction } from '../views.ts'
import { trueSummary } from './describe.ts'
import { plainCost } from './funding.ts'
import { payerFor } from './operation-step.ts'
import { termsOf, type Plan } from './plan.ts'
import { priceAtNonce, priceByNode } from './signed.ts'

// Speed up, cancel and send again. An operation is guarded by its account's nonce, so any transaction may carry it.
// A plain transaction has only its sender's nonce, so it is never sent under another.

const TITLES = { speedUp: 'Speed up', cancel: 'Cancel', resend: 'Send again' }

/** Null if a cancellation is to be exported. */
function payerOf(plan: Plan, entry: Entry, kind: FollowUp['kind']): Address | null {
  const usual = (entry.attempts.at(-1) ?? entry.terms)?.payer ?? plan.feeAddress
  // A transaction that is still in the pool can only be replaced by its own sender.
  if (!entry.operation || (entry.state === 'pending' && entry.attempts.length > 0)) return usual
  const payer = payerFor(plan, entry.operation.keys, usual)
  if (!payer && kind !== 'cancel')
    throw new InputError('This operation is already signed. Save its file from its row instead.')
  return payer
}

/** The last transaction, if its sender's nonce is still open to be taken over. */
async function replaceable(plan: Plan, entry: Entry, payer: Address): Promise<Attempt | undefined> {
  const last = leadingAttempt(entry) ?? currentRound(entry).at(-1)
  // An operation does not depend on its transaction's nonce, so one that waits behind a gap is overtaken.
  if (entry.operation && entry.cause === 'gap') return undefined
  if (!entry.operation || entry.state === 'pending') return last
  return last?.payer === payer && (await plan.client.getTransactionCount({ address: payer })) === last.nonce
    ? last
    : undefined
}

function estimatedCost(plan: Plan, entry: Entry, payer: Address, cancels: boolean): Promise<Cost> {
  const { request, operation, attempts } = entry
  if (request.type === 'plain') return plainCost(plan, payer, cancels ? paymentCall(null, payer, 0n) : request.payload)
  if (cancels) return priceAtNonce(plan, { ...operation!, action: CANCELLATION })
  const isOut = entry.tried || attempts.some((attempt) => !attempt.cancels)
  return isOut ? priceByNode(plan, operation!, payer) : priceAtNonce(plan, operation!)
}

/** A node that refuses to try a row must not keep it from being sent or cancelled. Its earlier gas then stands. */
async function costOf(plan: Plan, entry: Entry, payer: Address, cancels: boolean): Promise<Cost> {
  const { request, operation } = entry
  const earlier = entry.attempts.at(-1) ?? entry.terms
  try {
    return await estimatedCost(plan, entry, payer, cancels)
  } catch (error) {
    const refusal = refusalOf(error)
    if (refusal === undefined || !earlier) throw error
    const text = `The node would not try this: it says “${refusal}”. It gets the gas that you approved before. If it fails, only the fee is spent.`
    plan.warnings.push({ code: 'unsimulated', text })
    const payload = request.type === 'plain' ? request.payload : await standInTransaction(operation!)
    return transactionCost(plan, payload, { expected: earlier.gas, limit: earlier.gas })
  }
}

/** The row, if it is of the plan's network and account and offers this action. */
export async function offeredEntry(plan: Plan, action: EntryAction, entryId: string): Promise<Entry> {
  const entry = await plan.wallet.outbox.get(entryId)
  if (entry.chainId !== plan.network.chainId) throw new TwofoldError('This payment is on another network.')
  if (entry.accountId !== plan.account.id) throw new TwofoldError('This payment is of another account.')
  assertOffered(entry, action)
  return entry
}

type Sending = Pick<FollowUp, 'terms' | 'nonce' | 'repeats'>

async function planSending(
  plan: Plan,
  entry: Entry,
  kind: FollowUp['kind'],
  payer: Address,
  cancels: boolean,
): Promise<Sending> {
  const earlier = await replaceable(plan, entry, payer)
  const dropped = kind === 'resend' && entry.cause === 'dropped' && !earlier?.cancels
  const repeated = dropped && earlier && earlier.fees.maxPrice >= (plan.head.baseFee ?? 0n) ? earlier : undefined
  if (repeated) plan.fees = repeated.fees
  else if (earlier && earlier.delivery !== 'refused') plan.fees = replacementFees(plan.fees, earlier.fees)

  let cost = await costOf(plan, entry, payer, cancels)
  if (repeated) {
    const maximum = larger(repeated.maximum, repeated.gas * repeated.fees.maxPrice)
    cost = { ...cost, gas: { ...cost.gas, limit: repeated.gas }, maximum }
  }
  const value = entry.request.type === 'plain' && !cancels ? entry.request.payload.value : 0n
  plan.charges.push({ payer, cost, value })
  return { terms: termsOf(plan, payer, cost), nonce: earlier?.nonce ?? null, repeats: repeated?.hash ?? null }
}

export async function planFollowUp(plan: Plan, kind: FollowUp['kind'], entryId: string): Promise<void> {
  const entry = await offeredEntry(plan, kind, entryId)
  const { operation, request } = entry
  const scope = operation && scopeOf(operation)
  const isOwn =
    scope?.chainId === entry.chainId && (request.type === 'foreign' || scope.account === plan.account.address)
  if (request.type === 'plain' ? operation : !isOwn)
    throw new TwofoldError('This row has been damaged, and cannot be used.')

  const summary = await trueSummary(plan, entry)
  const cancels = kind === 'cancel' || (kind === 'speedUp' && leadingAttempt(entry)!.cancels)
  const payer = payerOf(plan, entry, kind)
  const sending = payer
    ? await planSending(plan, entry, kind, payer, cancels)
    : { terms: null, nonce: null, repeats: null }
  const title = `${TITLES[kind]}: ${summary.title}`
  const details = [{ label: 'Effect', value: 'Nothing is paid if this is mined first. The original may still win.' }]
  plan.followUp = {
    entryId,
    kind,
    cancels,
    ...sending,
    shown: fingerprint(entry),
    summary: cancels ? { ...summary, title, payments: [], message: undefined, details } : { ...summary, title },
  }
}
