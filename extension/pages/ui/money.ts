import type { Price } from '../../core/chain/prices.ts'

// Sums of money are whole numbers of 10⁻¹⁸ US dollars.

const CENT = 10n ** 16n

/** `amount` is in the asset's smallest unit. */
export function worthAt({ usd, decimals }: Pick<Price, 'usd' | 'decimals'>, amount: bigint): bigint {
  return (amount * usd) / 10n ** BigInt(decimals)
}

/** To the nearest cent, the same in every locale, as amounts are. Only zero reads as $0.00. */
export function formatMoney(usd: bigint): string {
  if (usd < 0n) return `−${formatMoney(-usd)}`
  if (usd > 0n && usd < CENT) return '<$0.01'
  const cents = (usd + CENT / 2n) / CENT
  return `$${(cents / 100n).toLocaleString('en')}.${`${cents % 100n}`.padStart(2, '0')}`
}
