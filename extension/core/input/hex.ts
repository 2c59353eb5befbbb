import { hexToBytes } from '@noble/hashes/utils.js'
import { InputError } from './errors.ts'
import { cleanField } from './field.ts'

/** Characters of pasted hex: room for the largest key with a space between all its bytes. */
export const HEX_LIMIT = 512 * 1024

/** The digits of a cleaned field, in the case they were typed, without `0x` or the spaces left by wrapped lines. */
export function hexDigits(clean: string, what: string): string {
  const compact = clean.replaceAll(' ', '')
  const digits = compact.replace(/^0[x×]/i, '')
  if (/^[\da-f]+(…|\.{2,}|\*{2,})[\da-f]*$/i.test(digits)) {
    throw new InputError(`This is a shortened ${what}, with a part left out. Copy the whole ${what}.`)
  }
  const bad = digits.search(/[^\da-f]/i)
  if (bad >= 0) {
    const position = bad + 1 + compact.length - digits.length
    throw new InputError(`Character ${position} of the ${what} is not a hex character (0-9, a-f). Copy it again.`)
  }
  if (!digits) throw new InputError(`The ${what} is empty after its 0x.`)
  return digits
}

export function requireDigitCount(digits: string, count: number, what: string): void {
  if (digits.length === count) return
  const fault = digits.length < count ? 'short' : 'long'
  throw new InputError(`The ${what} is too ${fault}: it has ${digits.length} hex digits and needs ${count}.`)
}

/** Hex of any length. `what` names it in messages, without an article: "public key". */
export function parseHexBytes(text: string, what: string): Uint8Array {
  const digits = hexDigits(cleanField(text, what, HEX_LIMIT), what)
  if (digits.length % 2) throw new InputError(`The ${what} has an odd number of hex digits. Copy all of it again.`)
  return hexToBytes(digits)
}
