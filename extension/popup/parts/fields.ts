// The small rules of the popup's own fields. Addresses, amounts, keys and phrases are read in input/.
import type { Address } from 'viem'
import type { Token } from '../../background/views/wallet.ts'
import { parseAmount } from '../../input/amount.ts'
import { InputError } from '../../input/errors.ts'
import { parseNewPassword } from '../../input/password.ts'
import { visibleText } from '../../ui/untrusted.ts'

export const NAME_LIMIT = 64

export function required<Value>(value: Value, message: string): NonNullable<Value> {
  if (!value) throw new InputError(message)
  return value
}

export const readName = (text: string): string => required(text.trim(), 'Enter a name.')

export const readPassword = (text: string): string => required(text, 'Enter your password.')

export type NewPassword = { password: string; repeat: string }

/** Parsers for the two fields of <NewPasswordFields>. */
export function newPasswordParsers({ password, repeat }: NewPassword): Record<'newPassword' | 'repeat', () => string> {
  return {
    newPassword: () => parseNewPassword(password),
    repeat() {
      if (repeat === password) return repeat
      throw new InputError('The two passwords differ. Type the same one twice.')
    },
  }
}

/** How `parseAmount` is to read a token, or ETH. The symbol is made safe, since errors repeat it. */
export function assetOf(token: Token | null): { decimals: number; symbol: string; token?: Address } {
  if (!token) return { decimals: 18, symbol: 'ETH' }
  return { decimals: token.decimals, symbol: visibleText(token.symbol, 24), token: token.address }
}

/** The text of an <AmountField>. */
export function readAmount(text: string, token: Token | null = null, { zero = false } = {}): bigint | 'max' {
  if (/^\s*max\s*$/i.test(text)) return 'max'
  const { decimals, symbol } = assetOf(token)
  const amount = parseAmount(text, decimals, symbol)
  if (amount === 0n && !zero) throw new InputError('The amount is zero. Enter more than 0.')
  return amount
}
