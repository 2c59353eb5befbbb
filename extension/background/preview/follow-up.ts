import type { Address } from 'viem'
import { replacementFees } from '../../chain/fees.ts'
import { paymentCall } from '../../chain/tokens.ts'
import { InputError } from '../../input/errors.ts'
import { TwofoldError } from '../../protocol/errors.ts'
import type { Cost } from '../costs.ts'
import { currentRound, leadingAttempt, type Attempt, type Entry } from '../outbox/entry.ts'
import { assertOffered, CANCELLATION, type FollowUp } from '../outbox/follow-up.ts'
import { plainCost } from './funding.ts'
import { payerFor } from './operation-step.ts'
import { termsOf, type Plan } from './plan.ts'
import { priceAtNonce, priceByNode } from './signed.ts'

// Speed up, cancel and send again. An operation is guarded by its account's nonce, so any transaction may carry it.
// A plain transaction has only its sender's nonce, so it is never sent under another.

const TITLES = { speedUp: 'Speed up', cancel: 'Cancel', resend: 'Send again' }

function payerOf(plan: Plan, entry: Entry): Address {
  const usual = (entry.attempts.at(-1) ?? entry.terms)?.payer ?? plan.feeAddress
  // A transaction that is still in the pool can only be replaced by its own sender.
  if (!entry.operation || entry.state === 'pending') return usual
  const payer = payerFor(plan, entry.operation.keys, usual)
  if (!payer) throw new InputError('This operation is already signed. Save its file from its row instead.')
  return payer
}

/** The last transaction, if its sender's nonce is still open to be taken over. */
async function replaceable(plan: Plan, entry: Entry, payer: Address): Promise<Attempt | undefined> {
  const last = leadingAttempt(entry) ?? currentRound(entry).at(-1)
  if (!entry.operation || entry.state === 'pending') return last
  return last?.payer === payer && (await plan.client.getTransactionCount({ address: payer })) === last.nonce
    ? last
    : undefined
}

function costOf(plan: Plan, entry: Entry, payer: Address, cancels: boolean): Promise<Cost> {
  const { request, operation, cause } = entry
  if (request.type === 'plain') return plainCost(plan, payer, cancels ? paymentCall(null, payer, 0n) : request.payload)
  if (cancels) return priceAtNonce(plan, { ...operation!, action: CANCELLATION })
  return cause === 'exported' ? priceAtNonce(plan, operation!) : priceByNode(plan, operation!, payer)
}

export async function planFollowUp(plan: Plan, kind: FollowUp['kind'], entryId: string): Promise<void> {
  const entry = await plan.wallet.outbox.get(entryId)
  if (entry.chainId !== plan.network.chainId) throw new TwofoldError('This payment is on another network.')
  assertOffered(entry, kind)
  const cancels = kind === 'cancel' || (kind === 'speedUp' && leadingAttempt(entry)!.cancels)
  const payer = payerOf(plan, entry)
  const earlier = await replaceable(plan, entry, payer)

  const dropped = kind === 'resend' && entry.cause === 'dropped' && !earlier?.cancels
  const repeated = dropped && earlier && earlier.fees.maxPrice >= (plan.head.baseFee ?? 0n) ? earlier : undefined
  if (repeated) plan.fees = repeated.fees
  else if (earlier && earlier.delivery !== 'refused') plan.fees = replacementFees(plan.fees, earlier.fees)

  let cost = await costOf(plan, entry, payer, cancels)
  if (repeated) cost = { ...cost, gas: { ...cost.gas, limit: repeated.gas }, maximum: repeated.maximum }
  const value = entry.request.type === 'plain' && !cancels ? entry.request.payload.value : 0n
  plan.charges.push({ payer, cost, value })

  const title = `${TITLES[kind]}: ${entry.summary.title}`
  const details = [{ label: 'Effect', value: 'Nothing is paid if this is mined first. The original may still win.' }]
  plan.followUp = {
    ...{ entryId, kind, cancels, terms: termsOf(plan, payer, cost) },
    nonce: earlier?.nonce ?? null,
    repeats: repeated?.hash ?? null,
    summary: cancels
      ? { ...entry.summary, title, payments: [], message: undefined, details }
      : { ...entry.summary, title },
  }
}
