import { type Address } from 'viem'
import { larger } from '../../../core/chain/fees.ts'
import { paymentCall, type Token } from '../../../core/chain/tokens.ts'
import { formatAmount } from '../../../core/input/amount.ts'
import { InputError } from '../../../core/input/errors.ts'
import { assertMessageFits } from '../../../core/protocol/operation.ts'
import { keyOfAddress } from '../../accounts/accounts.ts'
import { noteLeftOut, openFromAccount, warnIfOverdrawn } from './open-rows.ts'
import { addOperation, batchOf } from './operation-step.ts'
import type { IntentOf, Plan } from './plan.ts'
import { accountShortfall } from './pricing.ts'
import { checkRecipients } from './recipients.ts'
import { checkedHolding, tokenAt } from './token-checks.ts'

// The intents that move something out of the account.

export const MAX_CALLS = 500

/** For a token, this also checks its decimals and warns of `payees` that are contracts. */
export function balanceOf(plan: Plan, token: Token | null, payees: Address[]): Promise<bigint> {
  const { address } = plan.account
  return token ? checkedHolding(plan, token, address, payees) : plan.balanceOf(address)
}

async function checkOpenRows(plan: Plan, token: Token | null, balance: bigint, total: bigint): Promise<void> {
  warnIfOverdrawn(plan, 'The account', token, { balance, open: await openFromAccount(plan, token), total })
}

/** The fee comes from the fee address, so Max is all that open payments leave. */
async function maxOf(plan: Plan, token: Token | null, balance: bigint): Promise<bigint> {
  const open = await openFromAccount(plan, token)
  if (balance > open) noteLeftOut(plan, token, open)
  else {
    const why = balance > 0n ? ': payments that are still open take the whole balance' : ''
    plan.blockers.push({ code: 'balance', text: `There is nothing to send${why}.` })
  }
  return larger(balance - open, 0n)
}

export async function checkBalance(plan: Plan, token: Token | null, balance: bigint, total: bigint): Promise<void> {
  if (total <= balance) return checkOpenRows(plan, token, balance, total)
  if (!token) return void plan.blockers.push(accountShortfall(plan, balance, total))
  const [held, missing] = [balance, total - balance].map((amount) => formatAmount(amount, token.decimals))
  plan.blockers.push({
    code: 'balance',
    text: `The account holds ${held} ${token.symbol}, which is ${missing} too little.`,
  })
}

async function pay(plan: Plan, title: string, intent: Omit<IntentOf<'send'>, 'kind'>): Promise<void> {
  const { to, message } = intent
  assertMessageFits(message)
  if (intent.token && message) throw new InputError(`Only a payment in ${plan.network.coin} can carry a message.`)
  const token = intent.token && (await tokenAt(plan, intent.token))
  const balance = await balanceOf(plan, token, [to])
  const amount = intent.amount === 'max' ? await maxOf(plan, token, balance) : intent.amount
  await checkRecipients(plan, [to], intent.token)
  await checkBalance(plan, token, balance, amount)
  const action = token
    ? batchOf(plan, [paymentCall(token.address, to, amount)])
    : ({ kind: 'transfer', receiver: to, amount, message } as const)
  await addOperation(plan, { title, payments: [{ to, amount, token }], ...(message && { message }) }, action)
}

export function planSend(plan: Plan, intent: IntentOf<'send'>): Promise<void> {
  return pay(plan, 'Send', intent)
}

export function planWithdraw(plan: Plan, { amount, to = plan.feeAddress }: IntentOf<'withdraw'>): Promise<void> {
  keyOfAddress(plan.contents, to)
  return pay(plan, 'Withdraw', { token: null, to, amount, message: '' })
}

export function checkCount(count: number, what: string): void {
  if (count === 0 || count > MAX_CALLS) throw new InputError(`One operation takes from 1 to ${MAX_CALLS} ${what}.`)
}

export async function planCalls(plan: Plan, { calls }: IntentOf<'calls'>): Promise<void> {
  checkCount(calls.length, 'calls')
  const payments = calls.filter(({ value }) => value > 0n).map(({ to, value }) => ({ to, amount: value, token: null }))
  const contracts = new Set(calls.filter(({ data }) => data !== '0x').map(({ to }) => to))
  const details = Array.from(contracts, (value) => ({ label: 'Contract', value }))
  const title = calls.length > 1 ? `${calls.length} calls` : contracts.size > 0 ? 'Contract call' : 'Send'
  const total = payments.reduce((sum, { amount }) => sum + amount, 0n)
  await checkOpenRows(plan, null, await plan.balanceOf(plan.account.address), total)
  return addOperation(plan, { title, payments, details }, batchOf(plan, calls), { dependent: true })
}
