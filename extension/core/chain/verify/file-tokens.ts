// Token payments in an evidence file. The calls are signed, but a token's symbol and decimals are only claimed.
import { usualCoin } from '../../input/coin.ts'
import { askedOfTokens } from '../arrivals.ts'
import { imitated } from '../imitation.ts'
import { mainTokens } from '../main-tokens.ts'
import type { Evidence, Recorded, Requested, TokenLabel, VerifiedOperation } from './types.ts'

export const MAX_SYMBOL_LENGTH = 64

/** What the node said of the tokens that these operations asked to pay. */
export function labelsOf(operations: readonly VerifiedOperation[]): TokenLabel[] {
  const labels = new Map<string, TokenLabel>()
  for (const { contract, token, tokenId } of operations.flatMap(({ arrivals }) => arrivals ?? [])) {
    if (!token || token.symbol.length > MAX_SYMBOL_LENGTH) continue
    const { symbol, decimals } = token
    labels.set(contract, { address: contract, symbol, ...(tokenId === undefined && { decimals }) })
  }
  return [...labels.values()]
}

/** The token payments that an operation signs. Twofold's own list of tokens outranks the file's. */
export function requestedBy(operation: Recorded, { chainId, tokens = [] }: Evidence): Requested[] {
  if (operation.kind !== 'batch') return []
  const main = mainTokens(chainId)
  return askedOfTokens(operation.account, operation.calls).map(({ from, to, amount, contract, tokenId }) => {
    const signed = { from, to, amount, contract, tokenId, certain: true }
    const known = main.find(({ address }) => address === contract)
    if (known) return { ...signed, token: known }
    const label = tokens.find(({ address }) => address === contract)
    const token = label && { address: contract, symbol: label.symbol, name: '', decimals: label.decimals ?? 0 }
    if (!token || imitated(token, main, usualCoin(chainId))) return signed
    // An ERC-721's `transferFrom` has the id where an ERC-20's has the amount.
    const asNft = label.decimals === undefined && tokenId === undefined && { amount: 1n, tokenId: amount }
    return { ...signed, ...asNft, token, claimed: { units: amount } }
  })
}
