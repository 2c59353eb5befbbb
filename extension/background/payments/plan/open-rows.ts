import { decodeFunctionData, erc20Abi, isAddressEqual, size, type Address } from 'viem'
import { getTransactionCount } from 'viem/actions'
import type { Token } from '../../../core/chain/tokens.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { formatAmount } from '../../../core/input/amount.ts'
import { callsOf, type Action } from '../../../core/protocol/operation.ts'
import { coins } from '../../accounts/notices.ts'
import { isOpen, leadingAttempt, type Entry } from '../outbox/entry.ts'
import { NOTHING, warning, type Findings, type Situation } from './plan.ts'

// What the outbox's open rows will still take from a balance. A row stays open until the wallet's next look at the
// chain, so one whose nonce is used at the plan's block is left out: the balance shows it already.

const TRANSFER = { selector: '0xa9059cbb', bytes: 68 }

export async function openRows({ wallet, network }: Situation, except?: string): Promise<Entry[]> {
  return (await wallet.outbox.onChain(network.chainId)).filter((entry) => isOpen(entry) && entry.id !== except)
}

function takenBy({ to, value, data }: Payload, token: Token | null): bigint {
  if (!token) return value
  if (!isAddressEqual(to, token.address) || !data.startsWith(TRANSFER.selector) || size(data) < TRANSFER.bytes)
    return 0n
  return decodeFunctionData({ abi: erc20Abi, data }).args[1] as bigint
}

/** What the open operations of the account send and repay, of a token or of the coin. */
export async function openFromAccount(situation: Situation, token: Token | null, except?: string): Promise<bigint> {
  const takenByAll = (action: Action, repayment = 0n): bigint =>
    callsOf(action).reduce((sum, call) => sum + takenBy(call, token), token ? 0n : repayment)
  const amounts = (await openRows(situation, except)).map(({ request, operation }) => {
    if (request.type === 'plain' || request.account !== situation.account.address) return 0n
    if (!operation) return request.type === 'operation' ? takenByAll(request.action, request.signing?.repayment) : 0n
    return operation.nonce < (situation.state?.nonce ?? 0n)
      ? 0n
      : takenByAll(operation.action, operation.terms?.repayment)
  })
  return amounts.reduce((sum, amount) => sum + amount, 0n)
}

/** The most that open rows but `except` take from an ordinary address: their fees, and the coins that it sends itself. */
export async function openFromPayer(situation: Situation, address: Address, except?: string): Promise<bigint> {
  const charges = (await openRows(situation, except)).flatMap((entry) => {
    const attempt = leadingAttempt(entry)
    const terms = attempt ?? entry.terms
    const value = entry.request.type === 'plain' ? entry.request.payload.value : 0n
    return terms?.payer === address ? [{ nonce: attempt?.nonce ?? Infinity, most: terms.maximum + value }] : []
  })
  if (charges.length === 0) return 0n
  const mined = await getTransactionCount(situation.client, { address })
  return charges.reduce((sum, { nonce, most }) => (nonce < mined ? sum : sum + most), 0n)
}

function amountText({ network }: Situation, token: Token | null, amount: bigint): string {
  return token ? `${formatAmount(amount, token.decimals)} ${token.symbol}` : coins(network, amount)
}

/** Says why Max is less than the balance. */
export function noteLeftOut(situation: Situation, token: Token | null, open: bigint): Findings {
  const text = `This leaves ${amountText(situation, token, open)} for earlier payments that are still open.`
  return open > 0n ? warning({ code: 'queued', text }) : NOTHING
}

/** Warns if `holder` has enough for `total`, but not for that and its open rows. */
export function warnIfOverdrawn(
  situation: Situation,
  holder: string,
  token: Token | null,
  { balance, open, total }: { balance: bigint; open: bigint; total: bigint },
): Findings {
  if (total === 0n || total > balance || total + open <= balance) return NOTHING
  const [held, taken, missing] = [balance, open, total + open - balance].map((it) => amountText(situation, token, it))
  const text = `${holder} holds ${held}, and payments that are still open take up to ${taken}. This one can be paid only if one of those does not go through, or if ${missing} more arrives first.`
  return warning({ code: 'balance', text })
}
