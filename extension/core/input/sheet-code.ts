import { keccak256, slice, type Hex } from 'viem'
import { InputError } from './errors.ts'

/** In bytes: a code holds no recovery terms, their delay, or their delay and hash. */
export const CODE_SIZES = [40, 44, 76]
const MAX_TEXT_LENGTH = 1000

export const checksum = (content: Hex, bytes: number): Hex => slice(keccak256(content), 0, bytes)

/** The code of a recovery sheet. Hex has no O, I or L, so each can only be the digit that it looks like. */
export function parseSheetCode(text: string): Hex {
  if (text.length > MAX_TEXT_LENGTH) throw new InputError('This is far too long for the code of a recovery sheet.')
  const digits = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Pd}\p{Cf}.,]/gu, '')
    .replaceAll('o', '0')
    .replace(/[il]/g, '1')
  if (digits === '') throw new InputError("Enter the sheet's code.")
  if (!/^[0-9a-f]+$/.test(digits)) throw new InputError('The code has only the digits 0 to 9 and the letters A to F.')
  const code: Hex = `0x${digits}`
  if (!CODE_SIZES.includes(digits.length / 2)) {
    throw new InputError(
      `The code has ${digits.length} characters, so some are missing or doubled. Compare each group of four.`,
    )
  }
  if (checksum(slice(code, 0, -4), 4) !== slice(code, -4))
    throw new InputError('The code has a mistake. Compare each group of four.')
  return code
}
