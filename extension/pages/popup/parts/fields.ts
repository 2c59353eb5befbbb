// The small rules of the popup's own fields. Addresses, amounts, keys and phrases are read in input/.
import { InputError } from '../../../core/input/errors.ts'
import { parseNewPassword } from '../../../core/input/password.ts'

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
