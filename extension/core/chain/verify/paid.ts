import type { Arrival } from '../arrivals.ts'
import type { Named, Transfer } from '../transfers.ts'
import type { VerifiedOperation } from './types.ts'

/** A signed token transfer as a transfer of `amount`. */
export function asTransfer({ from, to, contract, tokenId, token }: Named<Arrival>, amount: bigint): Transfer {
  return { from, to, amount, contract, tokenId, token, certain: true }
}

/** What the account paid. Of a token that it asked to pay, that is what reached the payees, without the token's fee. */
export function paidBy({ account, transfers, arrivals }: VerifiedOperation): Transfer[] {
  const own = (arrivals ?? []).filter(({ from }) => from === account)
  const asked = new Set<string | null>(own.map(({ contract }) => contract))
  return [
    ...transfers.filter(({ from, certain, contract }) => from === account && certain && !asked.has(contract)),
    ...own.filter(({ arrived }) => arrived > 0n).map((payment) => asTransfer(payment, payment.arrived)),
  ]
}

/** Whether nothing is wrong with an operation, except that a token declined. */
export function onlyDeclined({ checks }: VerifiedOperation): boolean {
  const failures = checks.filter(({ status }) => status === 'failed')
  return failures.length === 1 && failures[0]!.id === 'transaction'
}

/**
 * Why an executed operation's signatures fail, if they do. The chain lets a `theft` through. Any other failure it would
 * have refused, so then the `node` has not told what happened.
 */
export function blameOf({ checks }: VerifiedOperation): 'theft' | 'node' | null {
  const failures = checks.filter(({ id, status }) => status === 'failed' && id !== 'publicKey' && id !== 'transaction')
  if (failures.length === 0) return null
  return failures.every(({ forgery }) => forgery) ? 'theft' : 'node'
}
