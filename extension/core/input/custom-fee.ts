import { parseAmount } from './amount.ts'
import { InputError } from './errors.ts'

/** In wei for each unit of gas. A chain without EIP-1559 has one price, and does not read `tip`. */
export interface CustomFee {
  maxPrice: bigint
  tip: bigint
}

export const GWEI_DECIMALS = 9
/** No network's fee comes near this. */
const MAX_PRICE = 2n ** 96n

export function parseGwei(text: string): bigint {
  return parseAmount(text, GWEI_DECIMALS, 'gwei')
}

export function assertCustomFee({ maxPrice, tip }: CustomFee): void {
  if (typeof maxPrice !== 'bigint' || typeof tip !== 'bigint' || tip < 0n) {
    throw new InputError('A custom fee is two amounts in wei: the max fee and the priority fee.')
  }
  if (tip > maxPrice) throw new InputError('The priority fee is a part of the max fee, so it cannot be higher.')
  if (maxPrice > MAX_PRICE) throw new InputError('This fee is too large. It is in gwei for each unit of gas.')
}
