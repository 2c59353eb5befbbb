import { zeroAddress, type Address } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import type { FeeChoice } from '../../../core/chain/fee-speeds.ts'
import { larger, replacementFees, type Fees } from '../../../core/chain/fees.ts'
import type { GasEstimate } from '../../../core/chain/gas.ts'
import { refusalOf } from '../../../core/chain/node-errors.ts'
import { standInTransaction } from '../../../core/chain/stand-in.ts'
import { paymentCall } from '../../../core/chain/tokens.ts'
import { InputError } from '../../../core/input/errors.ts'
import { choiceOf, keysHash, type Keys } from '../../../core/protocol/keys.ts'
import { scopeOf, type Operation, type SignedOperation } from '../../../core/protocol/operation.ts'
import { contractVersion } from '../../../core/protocol/versions.ts'
import { transactionCost, type Cost } from '../../accounts/costs.ts'
import { currentRound, leadingAttempt, type Attempt, type Entry, type Signing } from '../outbox/entry.ts'
import { assertOffered, CANCELLATION, fingerprint, type FollowUp } from '../outbox/follow-up.ts'
import type { EntryAction, Summary } from '../views.ts'
import { describeOperation, trueSummary } from './describe.ts'
import { batchOf, checkClock, requireKeys, settled, warnOfRecovery } from './operation-step.ts'
import { quotePlain } from './plain-step.ts'
import {
  join,
  NOTHING,
  warning,
  type Charge,
  type Findings,
  type FollowUpPlan,
  type IntentOf,
  type Situation,
} from './plan.ts'
import { quoteAfter, requireCost, type Quote } from './quote.ts'
import { checkCeiling, spareAfter } from './repayment.ts'
import { paidBy, submitterFor, type Submitter } from './route.ts'
import { quoteAtNonce, quoteByNode } from './signed.ts'
import { draftOf, wayOfCancellation, type Way } from './signing.ts'

// Speed up, cancel and send again. An operation is guarded by its account's nonce, so any transaction may carry it.
// A plain transaction has only its sender's nonce, so it is never sent under another.

const TITLES = { speedUp: 'Speed up', cancel: 'Cancel', resend: 'Send again' }

/**
 * The keys of the row's operation, if it is free to take a route. A plain transaction has only its sender, and a
 * transaction that is still in the pool can only be replaced by its own sender.
 */
function routedKeys({ operation, state, attempts }: Entry): Keys | null {
  return !operation || (state === 'pending' && attempts.length > 0) ? null : operation.keys
}

/** Null if a cancellation is to be exported. */
function submitterOf(situation: Situation, entry: Entry, kind: FollowUp['kind']): Submitter | null {
  const usual = (entry.attempts.at(-1) ?? entry.terms)?.payer ?? situation.feeAddress
  const keys = routedKeys(entry)
  const submitter = keys ? submitterFor(situation, keys, usual) : paidBy(usual)
  if (!submitter && kind !== 'cancel') {
    throw new InputError('This operation is already signed. Save its file from its row instead.')
  }
  return submitter
}

/** The last transaction, if its sender's nonce is still open to be taken over. */
async function replaceable(situation: Situation, entry: Entry, payer: Address): Promise<Attempt | undefined> {
  const last = leadingAttempt(entry) ?? currentRound(entry).at(-1)
  // An operation does not depend on its transaction's nonce, so one that waits behind a gap is overtaken.
  if (entry.operation && entry.cause === 'gap') return undefined
  if (!entry.operation || entry.state === 'pending') return last
  return last?.payer === payer && (await situation.client.getTransactionCount({ address: payer })) === last.nonce
    ? last
    : undefined
}

/** A cancellation before its fee is known. In version 2 the keys in force sign it, whichever signed the row. */
interface Draft {
  operation: Operation
  most?: Signing & Way
}

async function draftCancellation(situation: Situation, { id }: Entry, row: SignedOperation): Promise<Draft> {
  const { chainId, version, firstKeys, nonce } = row
  if (!row.terms) return { operation: { ...row, action: CANCELLATION } }
  const { keys, outside } = requireKeys(situation)
  const most = {
    ...(await wayOfCancellation(situation, keys)),
    owner: outside?.kind,
    gas: 0n,
    repayment: await spareAfter(situation, 0n, id),
  }
  const action = batchOf(situation, [])
  return { operation: { chainId, version, firstKeys, keys, nonce, action, ...draftOf(situation, most) }, most }
}

function quoteOf(situation: Situation, entry: Entry, payer: Address, cancels: boolean, draft?: Draft): Promise<Quote> {
  const { request, operation, attempts } = entry
  if (request.type === 'plain')
    return quotePlain(situation, payer, cancels ? paymentCall(null, payer, 0n) : request.payload)
  if (draft) return quoteAtNonce(situation, draft.operation)
  const isOut = entry.tried || attempts.some((attempt) => !attempt.cancels)
  return isOut ? quoteByNode(situation, operation!, payer) : quoteAtNonce(situation, operation!)
}

/**
 * The gas for a transaction that the node will not try: the most that was approved for the row, since its last
 * transaction may have been a small cancellation. An Express row's is far too little for a Full cancellation, which gets
 * twice what a Full payment was measured at, for the sake of dearer forks.
 */
function untriedGas({ terms, attempts, operation }: Entry, draft?: Draft): GasEstimate | null {
  const approved = [...attempts, ...(terms ? [terms] : [])].map(({ gas }) => gas).reduce(larger, 0n)
  if (approved === 0n) return null
  if (!operation?.device || !draft || draft.operation.device) return { expected: approved, limit: approved }
  const measured = BigInt(contractVersion(operation.version).gas.ofTransfer(choiceOf(draft.operation.keys)).later)
  return { expected: measured, limit: larger(approved, 2n * measured) }
}

/** A node that refuses to try a row must not keep it from being sent or cancelled. */
async function costOf(
  situation: Situation,
  entry: Entry,
  payer: Address,
  cancels: boolean,
  draft?: Draft,
): Promise<{ cost: Cost; found: Findings }> {
  const { request, operation } = entry
  const gas = untriedGas(entry, draft)
  const quote = await quoteAfter(NOTHING, quoteOf(situation, entry, payer, cancels, draft))
  if ('cost' in quote) return quote
  const refusal = refusalOf(quote.error)
  if (refusal === undefined || !gas) throw quote.error
  const text = `The node would not try this: it says “${refusal}”. Its gas is a guess. If it fails, only the fee is spent.`
  const payload = request.type === 'plain' ? request.payload : await standInTransaction(draft?.operation ?? operation!)
  return {
    cost: await transactionCost(situation, payload, gas),
    found: join(quote.found, warning({ code: 'unsimulated', text })),
  }
}

/** The row, if it is of the situation's network and account and offers this action. */
export async function offeredEntry(situation: Situation, action: EntryAction, entryId: string): Promise<Entry> {
  const entry = await situation.wallet.outbox.get(entryId)
  if (entry.chainId !== situation.network.chainId) throw new TwofoldError('This payment is on another network.')
  if (entry.accountId !== situation.account.id) throw new TwofoldError('This payment is of another account.')
  assertOffered(entry, action)
  return entry
}

interface Sending extends Pick<FollowUp, 'terms' | 'nonce' | 'repeats'> {
  charges: readonly Charge[]
  found: Findings
}

const NOT_SENT: Sending = { terms: null, nonce: null, repeats: null, charges: [], found: NOTHING }

async function planSending(
  situation: Situation,
  entry: Entry,
  kind: FollowUp['kind'],
  submitter: Submitter,
  cancels: boolean,
  draft?: Draft,
): Promise<Sending> {
  const earlier = await replaceable(situation, entry, submitter.payer)
  const dropped = kind === 'resend' && entry.cause === 'dropped' && !earlier?.cancels
  const repeatable = dropped && earlier && earlier.fees.maxPrice >= (situation.head.baseFee ?? 0n) ? earlier : undefined
  const outbids = earlier && earlier.delivery !== 'refused'
  // A dropped transaction is sent again as it was, unless the user asks for Fast or names a fee.
  const repeatedAt = (choice: FeeChoice): Attempt | undefined =>
    choice === 'slow' || choice === 'normal' ? repeatable : undefined
  const feesAt = (fees: Fees, choice: FeeChoice): Fees =>
    repeatedAt(choice)?.fees ?? (outbids ? replacementFees(fees, earlier.fees) : fees)
  const choice = situation.pace?.choice ?? 'normal'
  const repeated = repeatedAt(choice)
  const repriced = { ...situation, fees: feesAt(situation.fees, choice) }

  const priced = await costOf(repriced, entry, submitter.payer, cancels, draft)
  let { cost } = priced
  if (repeated) {
    const maximum = larger(repeated.maximum, repeated.gas * repeated.fees.maxPrice)
    cost = { ...cost, gas: { ...cost.gas, limit: repeated.gas }, maximum }
  }
  const value = entry.request.type === 'plain' && !cancels ? entry.request.payload.value : 0n
  const terms = submitter.terms(repriced, cost)
  return {
    terms,
    nonce: earlier?.nonce ?? null,
    repeats: repeated?.hash ?? null,
    charges: [{ terms, cost, value, feesAt }],
    found: priced.found,
  }
}

/** A cancellation of version 2 repays its fee like any operation. For one that is exported, that is still to be asked. */
async function withFee(
  situation: Situation,
  operation: Operation,
  most: Signing & Way,
  { charges }: Sending,
): Promise<Pick<FollowUp, 'cancellation'> & { shown: Summary['signing']; found: Findings }> {
  const cost = charges[0]?.cost ?? requireCost(await quoteAtNonce(situation, operation))
  const { signing, shown } = settled(most, cost.expected)
  const { keys, action } = operation
  const found = join(
    warnOfRecovery(situation),
    checkClock(situation, action),
    checkCeiling(situation, signing.repayment),
  )
  return { cancellation: { keysHash: keysHash(keys), action, signing }, shown, found }
}

export async function planFollowUp(
  situation: Situation,
  { kind, entryId }: IntentOf<FollowUp['kind']>,
): Promise<FollowUpPlan> {
  const entry = await offeredEntry(situation, kind, entryId)
  const { operation, request } = entry
  const scope = operation && scopeOf(operation)
  const isOwn =
    scope?.chainId === entry.chainId && (request.type === 'foreign' || scope.account === situation.account.address)
  if (request.type === 'plain' ? operation : !isOwn)
    throw new TwofoldError('This row has been damaged, and cannot be used.')

  const { summary, found } = await trueSummary(situation, entry)
  const cancels = kind === 'cancel' || (kind === 'speedUp' && leadingAttempt(entry)!.cancels)
  const submitter = submitterOf(situation, entry, kind)
  const draft = cancels && operation ? await draftCancellation(situation, entry, operation) : undefined
  const sending = submitter ? await planSending(situation, entry, kind, submitter, cancels, draft) : NOT_SENT
  const signed = draft?.most && (await withFee(situation, draft.operation, draft.most, sending))
  const { terms, nonce, repeats, charges } = sending
  const { warnings, blockers } = join(found, sending.found, signed?.found ?? NOTHING)
  const keys = routedKeys(entry)
  const title = `${TITLES[kind]}: ${summary.title}`
  // The repayment goes to the payer that was signed for, whoever sends it now.
  const repaid = operation?.terms?.payer ?? zeroAddress
  const repaysAnother = operation && terms && !cancels && repaid !== zeroAddress && repaid !== terms.payer
  const resent = repaysAnother ? await describeOperation(situation, operation) : summary
  const before = entry.cancellation
  const signing = signed?.shown ?? (before?.terms && { express: !!before.device, repayment: before.terms.repayment })
  const voids =
    entry.cause === 'ahead' ? ' Whatever was signed for the nonces before it can then never run either.' : ''
  const details = [
    { label: 'Effect', value: `Nothing is paid if this is mined first. The original may still win.${voids}` },
  ]
  return {
    kind: 'followUp',
    followUp: {
      entryId,
      kind,
      cancels,
      terms,
      nonce,
      repeats,
      cancellation: signed?.cancellation,
      shown: fingerprint(entry),
    },
    routed: keys && choiceOf(keys),
    charges,
    warnings,
    blockers,
    summary: cancels ? { ...summary, title, payments: [], message: undefined, details, signing } : { ...resent, title },
  }
}
