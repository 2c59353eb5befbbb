import { checksumAddress, type Address } from 'viem'
import { InputError } from './errors.ts'
import { hexDigits, requireDigitCount } from './hex.ts'

/** A cleaned address with no prefix or link around it. Mixed case must be the EIP-55 checksum. */
export function parsePlainAddress(clean: string): Address {
  if (/^[^ ./]+(\.[^ ./]+)*\.[a-z]{2,}$/i.test(clean)) {
    throw new InputError('This is a name, not an address. Paste the 0x address: only Send and contacts look names up.')
  }
  const digits = hexDigits(clean, 'address')
  if (digits.length === 64) {
    throw new InputError('This is a private key or hash, not an address. If it is a key, keep it secret.')
  }
  requireDigitCount(digits, 40, 'address')
  if (/^0+$/.test(digits)) throw new InputError('This is the zero address. Anything sent to it is lost for good.')
  const address = checksumAddress(`0x${digits.toLowerCase()}`)
  if (/[a-f]/.test(digits) && /[A-F]/.test(digits) && address !== `0x${digits}`) {
    throw new InputError('The address fails its checksum, so a character in it is wrong. Copy it again.')
  }
  return address
}
