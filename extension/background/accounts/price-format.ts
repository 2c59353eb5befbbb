import type { Prices } from '../../core/chain/prices.ts'

// Pages read the prices from session storage themselves, so that the first frame has them. This file imports no code.

export const PRICES_KEY = 'prices'
export const PRICES_FORMAT = 2

export interface StoredPrices {
  /** By chain id. */
  chains: Record<string, { readAt: number; prices: Prices }>
}
