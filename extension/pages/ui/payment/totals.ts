import type { Summary } from '../../../background/api/views.ts'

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

/** Which payments of a split list each step holds, counted from 1. */
export function paymentRanges(steps: readonly Pick<Summary, 'payments'>[]): string[] {
  let last = 0
  return steps.map(({ payments }) => {
    const first = last + 1
    last += payments.length
    return first === last ? `payment ${first}` : `payments ${first} to ${last}`
  })
}
