// What the operations of a transaction paid to one payee. Pure. A repayment is in no signed call, so it never counts.
import type { Address } from 'viem'
import { arrivalsOf } from '../arrivals.ts'
import type { OperationEvent } from '../events.ts'
import { larger, smaller } from '../fees.ts'
import type { MinedLog } from '../logs.ts'
import { loggedMovements } from '../movement-logs.ts'
import { netChanges } from '../movement.ts'
import { textOf } from '../verify/present.ts'
import { sortLogs } from '../verify/receipt.ts'
import type { ReceivedPayment } from './types.ts'

/** A payment whose signatures are yet to be checked. Its amount is 0 if a token declined. */
export type Credit = Omit<ReceivedPayment, 'protection'> & { event: OperationEvent }

/** The coin that goes with call data is no payment: the payer chose what a contract at the payee's address does with it. */
export function coinPaid(event: OperationEvent, payee: Address): bigint {
  if (event.kind === 'transfer') return event.receiver === payee ? event.amount : 0n
  const calls = event.kind === 'batch' ? event.calls : []
  return calls.reduce((sum, { to, data, value }) => (to === payee && data === '0x' ? sum + value : sum), 0n)
}

/** By token, what the account's own calls brought the payee out of the account's own balance. NFTs are left out. */
function tokensPaid(event: OperationEvent, payee: Address, laterLogs: MinedLog[]): Map<Address, bigint> {
  const sums = new Map<Address, bigint>()
  const arrivals = event.kind === 'batch' ? arrivalsOf(event.account, event.calls, laterLogs) : []
  for (const { from, to, contract, tokenId, arrived } of arrivals) {
    if (from !== event.account || to !== payee || tokenId !== undefined) continue
    sums.set(contract, (sums.get(contract) ?? 0n) + arrived)
  }
  return sums
}

/** `logs` are those of one whole transaction. Events of contracts that only imitate an account give nothing. */
export function creditsAmong(logs: MinedLog[], chainId: number, payee: Address): Credit[] {
  // No more is credited than the payee is left with, so tokens that were taken back or claimed twice pay for nothing.
  const fungible = logs.flatMap(loggedMovements).filter(({ tokenId }) => tokenId === undefined)
  const gains = new Map(netChanges(payee, fungible).map(({ contract, amount }) => [contract, larger(amount, 0n)]))

  return sortLogs({ to: null, logs }).operations.flatMap(({ event, laterLogs }) => {
    const credit = (token: Address | null, amount: bigint): Credit => ({
      id: [chainId, event.account, event.nonce, payee, token ?? 'coin'].join(':').toLowerCase(),
      transactionHash: event.transactionHash,
      block: { number: event.blockNumber, hash: logs[0]!.blockHash },
      payer: event.account,
      payee,
      token,
      amount,
      message: event.kind === 'transfer' ? textOf(event.message) : null,
      event,
    })
    const coin = coinPaid(event, payee)
    const credits = coin > 0n ? [credit(null, coin)] : []
    for (const [token, arrived] of tokensPaid(event, payee, laterLogs)) {
      const left = gains.get(token) ?? 0n
      const amount = smaller(arrived, left)
      gains.set(token, left - amount)
      credits.push(credit(token, amount))
    }
    return credits
  })
}
