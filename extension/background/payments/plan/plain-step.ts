import type { Address } from 'viem'
import { larger, smaller } from '../../../core/chain/fees.ts'
import { simulateCall } from '../../../core/chain/simulate.ts'
import { paymentCall, tokenSaidNo, type Token } from '../../../core/chain/tokens.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { transactionCost, type Cost } from '../../accounts/costs.ts'
import type { Summary } from '../views.ts'
import { noteLeftOut, openFromPayer } from './open-rows.ts'
import { chargedTo, join, NOTHING, willFail, type Findings, type Situation, type StepsPlan } from './plan.ts'
import { checkSize } from './pricing.ts'
import { quoted, requireCost, type Quote } from './quote.ts'
import { paidBy } from './route.ts'

// Steps that are plain transactions of an ordinary address. Only ECDSA signs them, and their sender pays.

interface Leg {
  title: string
  from: Address
  to: Address
}

/** With `keep`, it is all that is left above that once the step's fee, the earlier steps and open rows are set aside. */
type EthAmount = bigint | { keep: bigint }

/**
 * The fifth on top also covers an account that is created before a deposit arrives, and so logs it. A node refuses to
 * estimate an amount that the sender lacks, so at most what it holds is tried.
 */
export async function quotePlain(situation: Situation, from: Address, payload: Payload): Promise<Quote> {
  const value = smaller(payload.value, await situation.balanceOf(from))
  const result = await simulateCall(situation.client, from, { ...payload, value })
  let outcome: Findings = NOTHING
  if ('failure' in result) outcome = willFail(result.failure)
  else if (tokenSaidNo(payload, result.returned)) outcome = willFail('the token refuses it')
  const expected = 'gas' in result ? result.gas : 0n
  const gas = { expected, limit: expected + expected / 5n }
  return quoted(join(outcome, checkSize(situation, payload)), transactionCost(situation, payload, gas))
}

/** A step whose cost is known already. */
export function pricedStep(
  situation: Situation,
  summary: Summary,
  payload: Payload,
  cost: Cost,
  nonce?: number,
): StepsPlan {
  const terms = paidBy(summary.from).terms(situation, cost)
  return {
    ...NOTHING,
    steps: [{ summary, request: { type: 'plain', payload, nonce }, terms }],
    charges: [{ terms, cost, value: payload.value }],
  }
}

/** `trial` is priced in the place of a payload that cannot run before the earlier steps. */
export async function plainStep(
  situation: Situation,
  summary: Summary,
  payload: Payload,
  trial = payload,
): Promise<StepsPlan> {
  const quote = await quotePlain(situation, summary.from, trial)
  return join(quote.found, pricedStep(situation, summary, payload, requireCost(quote)))
}

export function tokenStep(
  situation: Situation,
  { title, from, to }: Leg,
  token: Token,
  amount: bigint,
): Promise<StepsPlan> {
  const summary = { title, from, payments: [{ to, amount, token }], choice: null }
  return plainStep(situation, summary, paymentCall(token.address, to, amount))
}

/** The plan with a step that sends ETH, unless none is left to send. `spare` is the most that this step could send. */
export async function withEthStep(
  situation: Situation,
  before: StepsPlan,
  { title, from, to }: Leg,
  amount: EthAmount,
): Promise<{ plan: StepsPlan; spare: bigint }> {
  const exact = typeof amount === 'bigint'
  const balance = await situation.balanceOf(from)
  const quote = await quotePlain(situation, from, paymentCall(null, to, exact ? amount : balance))
  const cost = requireCost(quote)
  const open = await openFromPayer(situation, from)
  const spare = balance - open - chargedTo(before, from) - cost.maximum
  const value = exact ? amount : larger(spare - amount.keep, 0n)
  const summary = { title, from, payments: [{ to, amount: value, token: null }], choice: null }
  const step = value > 0n ? pricedStep(situation, summary, paymentCall(null, to, value), cost) : NOTHING
  return { plan: join(before, quote.found, exact ? NOTHING : noteLeftOut(situation, null, open), step), spare }
}
