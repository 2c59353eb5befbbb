import { type Address } from 'viem'
import { paymentCall, type Token } from '../../../core/chain/tokens.ts'
import { formatAmount } from '../../../core/input/amount.ts'
import { InputError } from '../../../core/input/errors.ts'
import { assertMessageFits } from '../../../core/protocol/operation.ts'
import { contractVersion } from '../../../core/protocol/versions.ts'
import { keyOfAddress } from '../../accounts/accounts.ts'
import { noteLeftOut, openFromAccount, warnIfOverdrawn } from './open-rows.ts'
import { batchOf, withOperation } from './operation-step.ts'
import { blocker, join, NOTHING, type Findings, type IntentOf, type Situation, type StepsPlan } from './plan.ts'
import { accountShortfall } from './pricing.ts'
import { checkRecipients } from './recipients.ts'
import { checkedHolding, tokenAt, type Holding } from './token-checks.ts'

// The intents that move something out of the account.

export const MAX_CALLS = 500

/** For a token, this also checks its decimals and warns of `payees` that are contracts. */
export async function holdingOf(situation: Situation, token: Token | null, payees: Address[]): Promise<Holding> {
  const { address } = situation.account
  if (token) return checkedHolding(situation, token, address, payees)
  return { held: await situation.balanceOf(address), found: NOTHING }
}

async function checkOpenRows(
  situation: Situation,
  token: Token | null,
  balance: bigint,
  total: bigint,
): Promise<Findings> {
  return warnIfOverdrawn(situation, 'The account', token, {
    balance,
    open: await openFromAccount(situation, token),
    total,
  })
}

/** All that open payments leave. */
async function maxOf(
  situation: Situation,
  token: Token | null,
  balance: bigint,
): Promise<{ amount: bigint; found: Findings }> {
  const open = await openFromAccount(situation, token)
  if (balance > open) return { amount: balance - open, found: noteLeftOut(situation, token, open) }
  const why = balance > 0n ? ': payments that are still open take the whole balance' : ''
  return { amount: 0n, found: blocker({ code: 'balance', text: `There is nothing to send${why}.` }) }
}

export async function checkBalance(
  situation: Situation,
  token: Token | null,
  balance: bigint,
  total: bigint,
): Promise<Findings> {
  if (total <= balance) return checkOpenRows(situation, token, balance, total)
  if (!token) return accountShortfall(situation, balance, total)
  const [held, missing] = [balance, total - balance].map((amount) => formatAmount(amount, token.decimals))
  return blocker({
    code: 'balance',
    text: `The account holds ${held} ${token.symbol}, which is ${missing} too little.`,
  })
}

async function pay(situation: Situation, title: string, intent: Omit<IntentOf<'send'>, 'kind'>): Promise<StepsPlan> {
  const { to, message } = intent
  assertMessageFits(message)
  if (intent.token && message) throw new InputError(`Only a payment in ${situation.network.coin} can carry a message.`)
  const token = intent.token && (await tokenAt(situation, intent.token))
  const holding = await holdingOf(situation, token, [to])
  const { amount, found: ofAmount } =
    intent.amount === 'max' ? await maxOf(situation, token, holding.held) : { amount: intent.amount, found: NOTHING }
  const found = join(
    holding.found,
    ofAmount,
    await checkRecipients(situation, [to], intent.token),
    await checkBalance(situation, token, holding.held, amount),
  )
  function sending(amount: bigint, repays?: bigint): ReturnType<typeof withOperation> {
    const action = token
      ? batchOf(situation, [paymentCall(token.address, to, amount)])
      : ({ kind: 'transfer', receiver: to, amount, message } as const)
    const description = { title, payments: [{ to, amount, token }], ...(message && { message }) }
    return withOperation(situation, found, description, action, { repays })
  }
  const takesAllCoins = intent.amount === 'max' && !token && amount > 1n
  if (!takesAllCoins || !contractVersion(situation.account.version).hasTerms) return sending(amount)
  // With one wei left to repay, the trial costs what the payment will.
  const { fee } = await sending(amount - 1n)
  return fee < amount ? sending(amount - fee, fee) : sending(amount)
}

export function planSend(situation: Situation, intent: IntentOf<'send'>): Promise<StepsPlan> {
  return pay(situation, 'Send', intent)
}

export function planWithdraw(
  situation: Situation,
  { amount, to = situation.feeAddress }: IntentOf<'withdraw'>,
): Promise<StepsPlan> {
  keyOfAddress(situation.contents, to)
  return pay(situation, 'Withdraw', { token: null, to, amount, message: '' })
}

export function checkCount(count: number, what: string): void {
  if (count === 0 || count > MAX_CALLS) throw new InputError(`One operation takes from 1 to ${MAX_CALLS} ${what}.`)
}

export async function planCalls(situation: Situation, { calls }: IntentOf<'calls'>): Promise<StepsPlan> {
  checkCount(calls.length, 'calls')
  const payments = calls.filter(({ value }) => value > 0n).map(({ to, value }) => ({ to, amount: value, token: null }))
  const contracts = new Set(calls.filter(({ data }) => data !== '0x').map(({ to }) => to))
  const details = Array.from(contracts, (value) => ({ label: 'Contract', value }))
  const title = calls.length > 1 ? `${calls.length} calls` : contracts.size > 0 ? 'Contract call' : 'Send'
  const total = payments.reduce((sum, { amount }) => sum + amount, 0n)
  const found = await checkOpenRows(situation, null, await situation.balanceOf(situation.account.address), total)
  return withOperation(situation, found, { title, payments, details }, batchOf(situation, calls), { dependent: true })
}
