import type { Hex } from 'viem'
import { InputError } from './errors.ts'
import { cleanField } from './field.ts'
import { hexDigits, requireDigitCount } from './hex.ts'

const SECP256K1_ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n

/** A secp256k1 private key, as lower-case hex with `0x`. */
export function parsePrivateKey(text: string): Hex {
  const clean = cleanField(text, 'private key')
  if ((clean.match(/\b(?![a-f]+\b)[a-z]{3,8}\b/gi)?.length ?? 0) >= 10) {
    throw new InputError('This is a recovery phrase, not a private key. Import it as a phrase.')
  }
  const digits = hexDigits(clean, 'private key')
  if (digits.length === 40) throw new InputError('This is an address, not a private key. A key has 64 hex digits.')
  requireDigitCount(digits, 64, 'private key')
  const key: Hex = `0x${digits.toLowerCase()}`
  if (BigInt(key) === 0n || BigInt(key) >= SECP256K1_ORDER) {
    throw new InputError('The private key is out of range: no Ethereum key has this value.')
  }
  return key
}
