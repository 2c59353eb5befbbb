import type { Token } from '../../../background/api/views.ts'
import { prices, type Worth } from '../../ui/prices.svelte.ts'

/** What an account has on one network. A token's balance is null if it does not answer. */
export interface Held {
  balance: bigint
  tokens: readonly { token: Token; balance: bigint | null }[]
}

/** The sum of those that have a price, or null if none has. Its age is that of the oldest price that counts. */
export function sumOf(worths: readonly (Worth | null)[]): Worth | null {
  const priced = worths.filter((worth) => worth !== null)
  if (priced.length === 0) return null
  const usd = priced.reduce((sum, worth) => sum + worth.usd, 0n)
  const counted = usd > 0n ? priced.filter((worth) => worth.usd > 0n) : priced
  return { usd, updatedAt: Math.min(...counted.map(({ updatedAt }) => updatedAt)) }
}

/** Null unless the coin has a price: a sum without it would look like the whole and be far too small. */
export function worthOf(chainId: number, { balance, tokens }: Held): Worth | null {
  const coin = prices.worth(chainId, null, balance)
  return coin && sumOf([coin, ...tokens.map((it) => prices.worth(chainId, it.token.address, it.balance ?? 0n))])
}

/** The most valuable first, then those with no price, and last those that the account has none of. */
export function byWorth<T extends Held['tokens'][number]>(chainId: number, tokens: readonly T[]): T[] {
  const rank = ({ token, balance }: T): number =>
    balance === 0n ? -2 : Number(prices.worth(chainId, token.address, balance ?? 0n)?.usd ?? -1)
  return tokens.toSorted((a, b) => rank(b) - rank(a))
}
