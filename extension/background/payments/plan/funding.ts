import type { Address } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { deploymentTransaction } from '../../../core/chain/deploy.ts'
import { larger, smaller } from '../../../core/chain/fees.ts'
import { contractsAt, contractsFor, missingOf, statusOf } from '../../../core/chain/shared-contracts.ts'
import { simulateCall } from '../../../core/chain/simulate.ts'
import { paymentCall, tokenSaidNo, type Token } from '../../../core/chain/tokens.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { InputError } from '../../../core/input/errors.ts'
import { choiceOf } from '../../../core/protocol/keys.ts'
import { firstKeys, keyOfAddress } from '../../accounts/accounts.ts'
import { transactionCost, transferCost, type Cost } from '../../accounts/costs.ts'
import { coins, contractsNotice } from '../../accounts/notices.ts'
import { noteLeftOut, openFromPayer } from './open-rows.ts'
import { requireKeys } from './operation-step.ts'
import { addPlainStep, chargedTo, willFail, type IntentOf, type Plan } from './plan.ts'
import { checkSize } from './pricing.ts'
import { checkedHolding, tokenAt } from './token-checks.ts'

// The intents that are plain transactions of an ordinary address. Only ECDSA signs them.

/** How many payments the reserve on a fee address should pay for. */
const RESERVE_TRANSFERS = 3n

/**
 * The fifth on top also covers an account that is created before a deposit arrives, and so logs it. A node refuses to
 * estimate an amount that the sender lacks, so at most what it holds is tried.
 */
export async function plainCost(plan: Plan, from: Address, payload: Payload): Promise<Cost> {
  const value = smaller(payload.value, await plan.balanceOf(from))
  const result = await simulateCall(plan.client, from, { ...payload, value })
  if ('failure' in result) plan.blockers.push(willFail(result.failure))
  else if (tokenSaidNo(payload, result.returned)) plan.blockers.push(willFail('the token refuses it'))
  checkSize(plan, payload)
  const expected = 'gas' in result ? result.gas : 0n
  return transactionCost(plan, payload, { expected, limit: expected + expected / 5n })
}

/** Sends `amount`, or all that is left above `keep` once this step's fee, the earlier steps and open rows are set aside. */
export async function addEthStep(
  plan: Plan,
  { title, from, to }: { title: string; from: Address; to: Address },
  amount: bigint | { keep: bigint },
): Promise<bigint> {
  const balance = await plan.balanceOf(from)
  const cost = await plainCost(plan, from, paymentCall(null, to, typeof amount === 'bigint' ? amount : balance))
  const open = await openFromPayer(plan, from)
  const spare = balance - open - chargedTo(plan, from) - cost.maximum
  if (typeof amount !== 'bigint') noteLeftOut(plan, null, open)
  const value = typeof amount === 'bigint' ? amount : larger(spare - amount.keep, 0n)
  if (value > 0n) {
    const summary = { title, from, payments: [{ to, amount: value, token: null }], choice: null }
    addPlainStep(plan, summary, paymentCall(null, to, value), cost)
  }
  return spare
}

export async function addTokenStep(
  plan: Plan,
  { title, from, to }: { title: string; from: Address; to: Address },
  token: Token,
  amount: bigint,
): Promise<void> {
  const payload = paymentCall(token.address, to, amount)
  const summary = { title, from, payments: [{ to, amount, token }], choice: null }
  addPlainStep(plan, summary, payload, await plainCost(plan, from, payload))
}

async function oneTransfer(plan: Plan): Promise<bigint> {
  return (await transferCost(plan, choiceOf(requireKeys(plan).keys), plan.state !== null)).maximum
}

/** What stays on the fee address when all else goes into the account. It also pays for a set-up that is still to come. */
async function gasReserve(plan: Plan, transfer: bigint): Promise<bigint> {
  const setUp: Plan = { ...plan, payer: undefined, steps: [], charges: [], warnings: [], blockers: [] }
  if (plan.contracts === 'missing') await planSetUpNetwork(setUp, { kind: 'setUpNetwork' })
  return RESERVE_TRANSFERS * transfer + chargedTo(setUp, plan.feeAddress)
}

/** Funds go in only where they can come out again. */
function checkCanLeave(plan: Plan): void {
  const notice = contractsNotice(plan)
  if (notice) (plan.contracts === 'missing' ? plan.warnings : plan.blockers).push(notice)
}

function requireAmount(amount: bigint | 'max'): void {
  if (amount === 0n) throw new InputError('Enter an amount above 0.')
}

export async function planDeposit(plan: Plan, { amount }: IntentOf<'deposit'>): Promise<void> {
  requireAmount(amount)
  checkCanLeave(plan)
  const least = await oneTransfer(plan)
  const route = { title: 'Deposit', from: plan.feeAddress, to: plan.account.address }
  const spare = await addEthStep(plan, route, amount === 'max' ? { keep: await gasReserve(plan, least) } : amount)
  if (amount === 'max' ? plan.steps.length > 0 : amount <= spare - least) return
  const text =
    spare <= least || amount === 'max'
      ? `The fee address has too little ${plan.network.coin} to deposit any and still pay for gas. Add ${plan.network.coin} to ${plan.feeAddress}.`
      : `You can deposit at most ${coins(plan.network, spare - least)}. The rest stays on the fee address to pay for gas${(await openFromPayer(plan, plan.feeAddress)) > 0n ? ' and for payments that are still open' : ''}.`
  plan.blockers.push({ code: 'balance', text })
}

export async function planRefill(
  plan: Plan,
  { from, amount, to = plan.feeAddress }: IntentOf<'refill'>,
): Promise<void> {
  requireAmount(amount)
  for (const address of [from, to]) keyOfAddress(plan.contents, address)
  if (from === to) throw new InputError('Choose another address than the one to be refilled.')
  const title = to === plan.feeAddress ? 'Refill fee address' : 'Refill address'
  await addEthStep(plan, { title, from, to }, amount === 'max' ? { keep: 0n } : amount)
  if (plan.steps.length === 0)
    plan.blockers.push({ code: 'balance', text: `${from} has too little ${plan.network.coin} to send any.` })
}

/** Tokens go first, while the address still has ETH for their gas. */
export async function planMoveIn(plan: Plan, { from, tokens, eth: withEth }: IntentOf<'moveIn'>): Promise<void> {
  const { account, feeAddress } = plan
  keyOfAddress(plan.contents, from)
  checkCanLeave(plan)
  const reserve = await gasReserve(plan, await oneTransfer(plan))
  for (const address of new Set(tokens)) {
    const token = await tokenAt(plan, address)
    const amount = await checkedHolding(plan, token, from, [])
    if (amount) await addTokenStep(plan, { title: 'Move in', from, to: account.address }, token, amount)
  }
  if (withEth) {
    const lacking = from === feeAddress ? 0n : reserve - (await plan.balanceOf(feeAddress))
    // At most half of what is there, so that a small balance does not all end up outside the account.
    const gasMoney = smaller(lacking, ((await plan.balanceOf(from)) - chargedTo(plan, from)) / 2n)
    if (gasMoney > 0n) await addEthStep(plan, { title: 'Gas for the fee address', from, to: feeAddress }, gasMoney)
    await addEthStep(
      plan,
      { title: 'Move in', from, to: account.address },
      { keep: from === feeAddress ? reserve : 0n },
    )
  }
  if (plan.steps.length === 0) plan.blockers.push({ code: 'balance', text: `There is nothing to move from ${from}.` })
}

/** Only what is still missing is planned, so an interrupted set-up goes on where it stopped. */
export async function planSetUpNetwork(plan: Plan, { algorithm }: IntentOf<'setUpNetwork'>): Promise<void> {
  const { ground, network, inForce, account } = plan
  const own = contractsAt([(inForce ?? firstKeys(account)).keys.verifier])
  const needed = [...own, ...contractsFor(algorithm ? [algorithm] : [])]
  const contracts = statusOf(ground, needed)
  if (contracts === 'ready') throw new TwofoldError(`${network.name} is already set up.`)
  if (contracts !== 'missing') throw new TwofoldError(contractsNotice({ contracts, network })!.text)
  const from = plan.payer && plan.payer !== 'export' ? plan.payer : plan.feeAddress
  keyOfAddress(plan.contents, from)
  for (const name of missingOf(ground, needed)) {
    const payload = { ...deploymentTransaction(name), value: 0n }
    const title = name === 'Factory' ? 'Deploy the account factory' : `Deploy the ${name} verifier`
    addPlainStep(plan, { title, from, payments: [], choice: null }, payload, await plainCost(plan, from, payload))
  }
}
