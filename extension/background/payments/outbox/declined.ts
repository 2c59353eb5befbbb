import { askedOfTokens, namePayees, wasDeclined, type Arrival } from '../../../core/chain/arrivals.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { formatAmount } from '../../../core/input/amount.ts'
import { callsOf } from '../../../core/protocol/operation.ts'
import type { Summary } from '../views.ts'
import type { Entry } from './entry.ts'

// Rows that were executed, and of which a token paid less than was signed, or nothing.

export function callsOfEntry({ request, operation }: Entry): readonly Payload[] {
  return request.type === 'plain' ? [request.payload] : operation ? callsOf(operation.action) : []
}

export function shortfallsOf(entry: Entry): Arrival[] {
  return entry.state === 'done' || entry.state === 'declined' ? entry.shortfalls : []
}

/** Whether the summary has one payment for each call, in order. That of a site's calls does not. */
function listsItsCalls(entry: Entry): boolean {
  const { payments } = entry.summary
  const calls = callsOfEntry(entry)
  return payments.length === calls.length && calls.every(({ to }, i) => to === payments[i]?.token?.address)
}

/** The positions of the summary's payments that a token declined. Empty if the summary does not list them. */
export function declinedPositions(entry: Entry): number[] {
  const declined = shortfallsOf(entry).filter(wasDeclined)
  return declined.length > 0 && listsItsCalls(entry) ? declined.map(({ call }) => call) : []
}

/** The payments of a row that have been made. */
export function paidPart(entry: Entry): Summary['payments'] {
  if (entry.state !== 'done' && entry.cause !== 'partly') return []
  const declined = shortfallsOf(entry).filter(wasDeclined)
  const byPosition = listsItsCalls(entry)
  return entry.summary.payments.filter(
    ({ to, token }, i) =>
      !declined.some((it) => (byPosition ? it.call === i : it.to === to && it.contract === token?.address)),
  )
}

/** What is left to pay of a row: all of it, unless a token paid some and declined the others. */
export function unpaidPart(entry: Entry): Pick<Entry, 'request' | 'summary'> {
  const { request, summary } = entry
  if (entry.cause !== 'partly' || request.type !== 'operation' || request.action.kind !== 'batch') return entry
  const positions = declinedPositions(entry)
  const isUnpaid = (_: unknown, i: number): boolean => positions.includes(i)
  const title = `Pay ${positions.length} ${positions.length === 1 ? 'recipient' : 'recipients'}`
  return {
    request: { ...request, action: { ...request.action, calls: request.action.calls.filter(isUnpaid) } },
    summary: { ...summary, title, payments: summary.payments.filter(isUnpaid) },
  }
}

export function declinedStatus(entry: Entry & { state: 'declined' }): string {
  const declined = entry.shortfalls.filter(wasDeclined)
  const unpaid = `The token declined: it reported no transfer to ${namePayees(declined)}.`
  if (entry.cause !== 'partly') return `${unpaid} Nobody was paid, and the fee was spent.`
  const others = callsOfEntry(entry).length - declined.length
  const onlyPays = askedOfTokens(entry.summary.from, callsOfEntry(entry)).length === others + declined.length
  const rest = `The other ${others === 1 ? '' : `${others} `}${onlyPays ? 'payment' : 'call'}${others === 1 ? '' : 's'}`
  return `${unpaid} ${rest} went through, and the fee was spent.`
}

/** What a token kept of the payments that it made. Empty if they arrived whole. */
export function feeRemark(entry: Entry): string {
  const reduced = shortfallsOf(entry).filter((payment) => !wasDeclined(payment))
  if (reduced.length === 0) return ''
  const paid = paidPart(entry)
  const token = paid[0]?.token
  if (!listsItsCalls(entry) || !token || paid.some((other) => other.token?.address !== token.address)) {
    return ` The token kept a part, so less reached ${namePayees(reduced)}.`
  }
  const { decimals, symbol } = token
  const kept = reduced.reduce((sum, { amount, arrived }) => sum + amount - arrived, 0n)
  const sent = paid.reduce((sum, { amount }) => sum + amount, 0n)
  return ` The token kept ${formatAmount(kept, decimals)} ${symbol}, so ${formatAmount(sent - kept, decimals)} arrived.`
}
