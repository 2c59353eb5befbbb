import type { Summary } from '../../background/views/payment.ts'

type Moved = Omit<Summary['payments'][number], 'to'>

/** One sum for each asset, in the order of first appearance. Each NFT is an asset of its own. */
export function totals(payments: readonly Moved[]): Moved[] {
  const sums = new Map<string, Moved>()
  for (const { amount, token, tokenId } of payments) {
    const asset = `${token?.address.toLowerCase()}/${tokenId}`
    sums.set(asset, { token, tokenId, amount: amount + (sums.get(asset)?.amount ?? 0n) })
  }
  return [...sums.values()]
}
