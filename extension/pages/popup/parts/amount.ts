import type { Token } from '../../../background/api/views.ts'
import { parseAmount } from '../../../core/input/amount.ts'
import { InputError } from '../../../core/input/errors.ts'
import type { Asset } from '../../../core/input/payee-units.ts'
import { visibleText } from '../../ui/untrusted.ts'
import { wallet } from '../shell/wallet.svelte.ts'

/** How to read amounts of a token, or of the network's coin. A token's symbol is made safe, since errors repeat it. */
export function assetOf(token: Token | null): Asset {
  const { coin } = wallet
  const others = wallet.overview?.tokens.map((held) => held.token.symbol)
  if (!token) return { decimals: 18, symbol: coin, coin, others }
  return { decimals: token.decimals, symbol: visibleText(token.symbol, 24), token: token.address, coin, others }
}

/** The text of an <AmountField>. */
export function readAmount(text: string, token: Token | null = null, { zero = false } = {}): bigint | 'max' {
  if (/^\s*max\s*$/i.test(text)) return 'max'
  const { decimals, symbol } = assetOf(token)
  const amount = parseAmount(text, decimals, symbol)
  if (amount === 0n && !zero) throw new InputError('The amount is zero. Enter more than 0.')
  return amount
}
