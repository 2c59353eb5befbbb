import type { Address } from 'viem'
import { coinOf } from '../history/deposits.ts'
import type { HistoryRow } from '../history/views.ts'
import type { PaymentRequest, Snapshot } from './request-store.ts'
import type { RequestPayment, RequestState } from './views.ts'

// Which payment is for which request. A link carries no reference, so only the asset, the time and the amount tell. Pure.

/** Less than this part of what is due is the dust with which scammers plant their addresses. */
const DUST_PARTS = 1000n

export interface Incoming extends Pick<RequestPayment, 'amount' | 'record'> {
  token: Address | null
  block: bigint
  message: string
}

/** What others paid. What the account's own operations bring in, or a deposit from an address of the wallet, pays no request. */
export function incomingOf(rows: readonly HistoryRow[], own: readonly Address[]): Incoming[] {
  return rows
    .filter(({ kind, nonce }) => nonce === null && kind !== 'created')
    .flatMap(({ hash, blockNumber, time, message, movements }) =>
      movements
        .filter(({ direction, tokenId }) => direction === 'in' && tokenId === undefined)
        .filter(({ party }) => !party || !own.includes(party))
        .map(({ amount, token, party }) => ({
          amount,
          record: { hash, from: party, blockNumber, time },
          token: token?.address ?? null,
          block: blockNumber,
          message,
        })),
    )
}

/** By how much the balance rose between each two snapshots beyond what the rows say. */
export function unrecordedOf(rows: readonly HistoryRow[], snapshots: readonly Omit<Snapshot, 'time'>[]): Incoming[] {
  const excesses = snapshots
    .toSorted((a, b) => Number(a.block - b.block))
    .flatMap(({ block, balance, nonce }) => {
      const before = rows.filter(({ blockNumber }) => blockNumber <= block)
      // If a reorg has undone an operation, the coin that it had sent would look like a payment.
      const stands = (before.findLast((row) => row.nonce !== null)?.nonce ?? -1n) === nonce - 1n
      return stands ? { block, excess: balance - coinOf(before) } : []
    })
  return excesses.slice(1).flatMap(({ block, excess }, i) => {
    const amount = excess - excesses[i]!.excess
    return amount > 0n ? { amount, record: null, token: null, block, message: '' } : []
  })
}

function wasOpenFor({ token, opened, removed, earlier }: PaymentRequest, { record, ...payment }: Incoming): boolean {
  if ((token?.address ?? null) !== payment.token || (record && earlier.includes(record.hash))) return false
  // After a reorg, a later block can have a lower number.
  const isAfter = ({ block, time }: Snapshot): boolean => payment.block > block || (!!record && record.time > time)
  return isAfter(opened) && !(removed && isAfter(removed))
}

export const sumOf = (payments: readonly RequestPayment[]): bigint =>
  payments.reduce((sum, { amount }) => sum + amount, 0n)

/**
 * By request id, its payments. In the chain's order, each goes whole to one request that was open and unpaid: the one
 * whose label is its message, else the one whose amount or remainder is nearest, else the oldest.
 */
export function matchPayments(
  requests: readonly PaymentRequest[],
  incoming: readonly Incoming[],
): Map<string, RequestPayment[]> {
  const matched = new Map<string, RequestPayment[]>(requests.map(({ id }) => [id, []]))
  for (const payment of incoming.toSorted((a, b) => Number(a.block - b.block))) {
    const { amount, record, message } = payment
    const distanceTo = (wanted: bigint): bigint => (amount > wanted ? amount - wanted : wanted - amount)
    const [best, next] = requests
      .filter((request) => wasOpenFor(request, payment))
      .map((request) => ({ request, due: request.amount - sumOf(matched.get(request.id)!) }))
      .filter(({ due }) => due > 0n && amount * DUST_PARTS >= due)
      .map(({ request, due }) => {
        const isNamed = request.label !== '' && request.label.toLowerCase() === message.trim().toLowerCase()
        // A request that this payment settles exactly comes before one that is partly paid and asked for as much.
        return {
          id: request.id,
          rank: isNamed ? -1n : amount === request.amount && amount !== due ? 1n : 2n * distanceTo(due),
        }
      })
      .sort((a, b) => Number(a.rank - b.rank))
    if (!best) continue
    matched.get(best.id)!.push({ amount, record, isGuess: !!next && (best.rank > 0n || next.rank === best.rank) })
  }
  return matched
}

export function stateOf(amount: bigint, payments: readonly RequestPayment[]): RequestState {
  const recorded = sumOf(payments.filter(({ record }) => record))
  if (recorded >= amount) return recorded > amount ? 'overpaid' : 'paid'
  if (sumOf(payments) >= amount) return 'probably'
  return payments.length > 0 ? 'partly' : 'open'
}
