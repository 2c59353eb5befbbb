import type { Address } from 'viem'
import {
  arrivalsOf,
  askedOfTokens,
  fellShort,
  namePayees,
  wasDeclined,
  type Arrival,
} from '../../../core/chain/arrivals.ts'
import { heldTokens, probe } from '../../../core/chain/probe.ts'
import type { Simulation } from '../../../core/chain/simulate.ts'
import { readToken, tokenSaidNo, toldDecimals, type Token } from '../../../core/chain/tokens.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { formatAmount } from '../../../core/input/amount.ts'
import { tokensOf } from '../../accounts/settings.ts'
import { callsOfEntry } from '../outbox/declined.ts'
import type { Plan } from './plan.ts'
import { aboutPayee, warnOfContracts } from './recipients.ts'

// Whether a token would pay what the review shows.

async function addedToken({ wallet, network }: Plan, address: Address): Promise<Token | undefined> {
  return tokensOf(await wallet.settings.get(), network.chainId).find((token) => token.address === address)
}

/** The decimals stored with an added token are the ones by which the user's amount was read. */
export async function tokenAt(plan: Plan, address: Address): Promise<Token> {
  return (await addedToken(plan, address)) ?? readToken(plan.client, address)
}

/** What `holder` has of a token. The same request checks the token's decimals, and looks at who is to be paid. */
export async function checkedHolding(plan: Plan, token: Token, holder: Address, payees: Address[]): Promise<bigint> {
  const { held, decimals, about } = await probe(plan.client, plan.head, {
    held: heldTokens(token.address, holder),
    decimals: toldDecimals(token.address),
    about: payees.map(aboutPayee),
  })
  if (held !== null && decimals !== BigInt(token.decimals)) {
    const text = `The wallet counts ${token.symbol} with ${token.decimals} decimals, but its contract has ${decimals}, so the amount shown is wrong. Nothing was signed. Update the token, and enter the payment again.`
    plan.blockers.unshift({ code: 'decimals', text, token: token.address })
  }
  warnOfContracts(plan, payees, about)
  return held ?? 0n
}

async function warnOfFee(plan: Plan, contract: Address, payments: Arrival[]): Promise<void> {
  const token = await tokenAt(plan, contract).catch(() => ({ symbol: 'units', decimals: 0 }))
  const sum = (part: 'amount' | 'arrived'): string => {
    const total = payments.reduce((units, payment) => units + payment[part], 0n)
    return `${formatAmount(total, token.decimals)} ${token.symbol}`
  }
  const who = payments.length === 1 ? `${payments[0]!.to} gets` : `${payments.length} payments together deliver`
  const text = `This token keeps a part of what is sent: ${who} ${sum('arrived')} of the ${sum('amount')}.`
  plan.warnings.push({ code: 'arrives-less', text })
}

/** With no logs to go by, the wallet's last payment in the token is the best guess. If it arrived whole, all is well. */
async function warnUnseen(plan: Plan, contract: Address): Promise<void> {
  const token = await addedToken(plan, contract)
  if (!token || plan.warnings.some(({ code }) => code === 'arrives-less')) return
  const last = (await plan.wallet.outbox.onChain(plan.network.chainId)).findLast(
    (entry) =>
      entry.state === 'done' &&
      askedOfTokens(entry.summary.from, callsOfEntry(entry)).some((payment) => payment.contract === contract),
  )
  if (last && !last.shortfalls?.some((payment) => payment.contract === contract)) return
  const text = last
    ? `${token.symbol} kept a part of your last payment, and this node cannot show how much of this one will arrive.`
    : `This node cannot show whether ${token.symbol} keeps a part of what is sent, as a few tokens do. Once it is mined, the payment's row will say so if less arrived.`
  plan.warnings.push({ code: 'arrives-less', text })
}

/** Warns if, by the simulation, a payee gets less than the calls send. `dependent` calls have a review of their own. */
export async function checkArrivals(
  plan: Plan,
  account: Address,
  calls: readonly Payload[],
  { inOrder, results }: Simulation,
  dependent: boolean,
): Promise<void> {
  const payments = calls.flatMap((call, i) => {
    const result = results[i]!
    return 'logs' in result && !tokenSaidNo(call, result.returned) ? arrivalsOf(account, [call], result.logs) : []
  })
  if (!inOrder) return payments[0] && !dependent ? warnUnseen(plan, payments[0].contract) : undefined
  const silent = payments.filter(wasDeclined)
  if (silent.length > 0) {
    const text = `In a trial, the token reported no transfer to ${namePayees(silent)}. Either it pays nothing, or it pays without saying so. The wallet will show this as declined in both cases: check the balance before you try again.`
    plan.warnings.push({ code: 'arrives-less', text })
  }
  const reduced = payments.filter((payment) => fellShort(payment) && !wasDeclined(payment))
  for (const contract of new Set(reduced.map((payment) => payment.contract))) {
    await warnOfFee(
      plan,
      contract,
      reduced.filter((payment) => payment.contract === contract),
    )
  }
}
