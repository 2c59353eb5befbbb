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
import { callsOfEntry, shortfallsOf } from '../outbox/declined.ts'
import { blocker, join, NOTHING, warning, warnsOf, type Findings, type Situation } from './plan.ts'
import { aboutPayee, warnOfContracts } from './recipients.ts'

// Whether a token would pay what the review shows.

async function addedToken({ wallet, network }: Situation, address: Address): Promise<Token | undefined> {
  return tokensOf(await wallet.settings.get(), network.chainId).find((token) => token.address === address)
}

/** The decimals stored with an added token are the ones by which the user's amount was read. */
export async function tokenAt(situation: Situation, address: Address): Promise<Token> {
  return (await addedToken(situation, address)) ?? readToken(situation.client, address)
}

export interface Holding {
  held: bigint
  found: Findings
}

/** What `holder` has of a token. The same request checks the token's decimals, and looks at who is to be paid. */
export async function checkedHolding(
  situation: Situation,
  token: Token,
  holder: Address,
  payees: Address[],
): Promise<Holding> {
  const { held, decimals, about } = await probe(situation.client, situation.head, {
    held: heldTokens(token.address, holder),
    decimals: toldDecimals(token.address),
    about: payees.map(aboutPayee),
  })
  const text = `The wallet counts ${token.symbol} with ${token.decimals} decimals, but its contract has ${decimals}, so the amount shown is wrong. Nothing was signed. Update the token, and enter the payment again.`
  const differs = held !== null && decimals !== BigInt(token.decimals)
  const ofDecimals = differs ? blocker({ code: 'decimals', text, token: token.address }) : NOTHING
  return { held: held ?? 0n, found: join(ofDecimals, warnOfContracts(payees, about)) }
}

async function warnOfFee(situation: Situation, contract: Address, payments: Arrival[]): Promise<Findings> {
  const token = await tokenAt(situation, contract).catch(() => ({ symbol: 'units', decimals: 0 }))
  const sum = (part: 'amount' | 'arrived'): string => {
    const total = payments.reduce((units, payment) => units + payment[part], 0n)
    return `${formatAmount(total, token.decimals)} ${token.symbol}`
  }
  const who = payments.length === 1 ? `${payments[0]!.to} gets` : `${payments.length} payments together deliver`
  const text = `This token keeps a part of what is sent: ${who} ${sum('arrived')} of the ${sum('amount')}.`
  return warning({ code: 'arrives-less', text })
}

/** With no logs to go by, the wallet's last payment in the token is the best guess. If it arrived whole, all is well. */
async function warnUnseen(situation: Situation, contract: Address): Promise<Findings> {
  const token = await addedToken(situation, contract)
  if (!token) return NOTHING
  const last = (await situation.wallet.outbox.onChain(situation.network.chainId)).findLast(
    (entry) =>
      entry.state === 'done' &&
      askedOfTokens(entry.summary.from, callsOfEntry(entry)).some((payment) => payment.contract === contract),
  )
  if (last && !shortfallsOf(last).some((payment) => payment.contract === contract)) return NOTHING
  const text = last
    ? `${token.symbol} kept a part of your last payment, and this node cannot show how much of this one will arrive.`
    : `This node cannot show whether ${token.symbol} keeps a part of what is sent, as a few tokens do. Once it is mined, the payment's row will say so if less arrived.`
  return warning({ code: 'arrives-less', text })
}

/** Warns if, by the simulation, a payee gets less than the calls send. `dependent` calls have a review of their own. */
export async function checkArrivals(
  situation: Situation,
  account: Address,
  calls: readonly Payload[],
  { inOrder, results }: Simulation,
  { dependent, before }: { dependent: boolean; before: Findings },
): Promise<Findings> {
  const payments = calls.flatMap((call, i) => {
    const result = results[i]!
    return 'logs' in result && !tokenSaidNo(call, result.returned) ? arrivalsOf(account, [call], result.logs) : []
  })
  if (!inOrder) {
    if (!payments[0] || dependent || warnsOf(before, 'arrives-less')) return NOTHING
    return warnUnseen(situation, payments[0].contract)
  }
  const found: Findings[] = []
  const silent = payments.filter(wasDeclined)
  if (silent.length > 0) {
    const text = `In a trial, the token reported no transfer to ${namePayees(silent)}. Either it pays nothing, or it pays without saying so. The wallet will show this as declined in both cases: check the balance before you try again.`
    found.push(warning({ code: 'arrives-less', text }))
  }
  const reduced = payments.filter((payment) => fellShort(payment) && !wasDeclined(payment))
  for (const contract of new Set(reduced.map((payment) => payment.contract))) {
    const ofToken = reduced.filter((payment) => payment.contract === contract)
    found.push(await warnOfFee(situation, contract, ofToken))
  }
  return join(...found)
}
