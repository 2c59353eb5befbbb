import type { Address } from 'viem'
import type { Token } from './tokens.ts'

// One movement of funds, and the views of it that are shown or stored. `movement-calls.ts` reads movements from what
// was signed, and `movement-logs.ts` from what the chain reports. This file imports no code, so any page can load it.

export interface Movement {
  from: Address
  to: Address
  /** In the smallest unit. */
  amount: bigint
  /** Null for the coin. Any contract can report any transfer under any name: only this address tells which token it is. */
  contract: Address | null
  /** For an NFT. */
  tokenId?: bigint
  /** Set if the account paid a fee back to whoever bore it, who is no payee. */
  kind?: 'repayment'
}

/** How much of which asset, whoever pays whom. */
export type Quantity = Omit<Movement, 'from' | 'to' | 'kind'>

/** The same, with the token's name and decimals in the place of its address. `token` is null for the coin. */
export type NamedQuantity = Omit<Quantity, 'contract'> & { token: Token | null }

/** A movement as a review lists it, under its payer. `name` is what a list calls the payee. */
export type Payment = NamedQuantity & Pick<Movement, 'to'> & { name?: string }

/** A movement as one account sees it. `party` is the other end, and null if that is not known. */
export type Posting = NamedQuantity & Pick<Movement, 'kind'> & { direction: 'in' | 'out'; party: Address | null }

/** Equal for two quantities of one asset. Each NFT is an asset of its own. */
function assetId(quantity: Quantity | NamedQuantity): string {
  const contract = 'contract' in quantity ? quantity.contract : quantity.token?.address
  return `${contract?.toLowerCase() ?? 'coin'}/${quantity.tokenId ?? ''}`
}

/** Equal for two payments of the same amount of one asset to one address. */
export function paymentId(payment: (Quantity | NamedQuantity) & { to: Address | null }): string {
  return [payment.to, payment.amount, assetId(payment)].join()
}

/** Equal for two movements that differ in nothing. */
export function movementId(movement: Movement): string {
  return `${movement.from},${paymentId(movement)}`
}

export function postingOf(account: Address, movement: Movement, token: Token | null): Posting {
  const { kind, from, to, amount, tokenId } = movement
  if (kind === 'repayment') return { kind, direction: 'out', party: BigInt(to) === 0n ? null : to, amount, token }
  const nft = tokenId === undefined ? {} : { tokenId }
  return to === account
    ? { direction: 'in', party: from, amount, ...nft, token }
    : { direction: 'out', party: to, amount, ...nft, token }
}

/** The first quantity of each asset, with the sum of all as its amount. */
function summed<T extends Quantity | NamedQuantity>(quantities: readonly T[]): T[] {
  const sums = new Map<string, T>()
  for (const quantity of quantities) {
    const before = sums.get(assetId(quantity))
    sums.set(assetId(quantity), before ? { ...before, amount: before.amount + quantity.amount } : quantity)
  }
  return [...sums.values()]
}

/** One sum for each asset, in the order of first appearance. */
export function totals(quantities: readonly NamedQuantity[]): NamedQuantity[] {
  return summed(quantities.map(({ token, tokenId, amount }) => ({ token, tokenId, amount })))
}

/** What `account` gains of each asset, or below zero loses. An asset that comes out even is left out. */
export function netChanges(account: Address, movements: readonly Movement[]): Quantity[] {
  const changes = movements.flatMap(({ from, to, contract, tokenId, amount }) => [
    ...(from === account ? [{ contract, tokenId, amount: -amount }] : []),
    ...(to === account ? [{ contract, tokenId, amount }] : []),
  ])
  return summed(changes).filter(({ amount }) => amount !== 0n)
}
