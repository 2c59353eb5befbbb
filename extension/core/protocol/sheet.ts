import { concat, hexToNumber, keccak256, numberToHex, size, slice, zeroHash, type Address, type Hex } from 'viem'
import { InputError } from '../input/errors.ts'
import { DEFAULT_CHOICE } from './choice.ts'
import { deriveKeys, type SigningKeys } from './derive.ts'
import { keysHash, NO_RECOVERY, type RecoveryTerms } from './keys.ts'
import { addressOf, originOfHash } from './v2-storage.ts'

// A recovery sheet is a second phrase and a code. The code holds the three values of the account's address, and leaves
// out what the phrase gives, since people copy it by hand. docs/formats.md has the format.

const FORMAT = 1
const ALGORITHMS = ['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87']
/** Which recovery terms the address commits to, and so how many bytes they take. */
const FIRST_TERMS = { none: 0, own: 1, other: 2 }
const TERMS_BYTES = [0, 4, 36]
const FIXED_BYTES = 40
const MAX_TEXT_LENGTH = 1000

/** The three values of an address. */
export interface Origin {
  firstKeysHash: Hex
  recovery: RecoveryTerms
}

export interface Sheet extends Origin {
  address: Address
  /** The recovery keys. */
  signer: SigningKeys
}

export function recoveryKeysOf(phrase: string, algorithm: string): Promise<SigningKeys> {
  return deriveKeys(phrase, { ...DEFAULT_CHOICE, algorithm, version: 2 })
}

const checksum = (content: Hex, bytes: number): Hex => slice(keccak256(content), 0, bytes)

/** In groups of four. One checksum tells a wrong phrase, and another a slip in the code. */
export function sheetCode({ firstKeysHash, recovery }: Origin, { keys }: SigningKeys): string {
  const own = keysHash(keys)
  const which = recovery.keysHash === zeroHash ? 'none' : recovery.keysHash === own ? 'own' : 'other'
  const terms = concat([recovery.keysHash, numberToHex(recovery.delay, { size: 4 })])
  const kept = TERMS_BYTES[FIRST_TERMS[which]]!
  const head = numberToHex((FORMAT << 8) | (ALGORITHMS.indexOf(keys.algorithm) << 4) | FIRST_TERMS[which], { size: 2 })
  const content = concat([head, firstKeysHash, kept ? slice(terms, -kept) : '0x', checksum(own, 2)])
  return concat([content, checksum(content, 4)])
    .slice(2)
    .toUpperCase()
    .match(/.{4}/g)!
    .join(' ')
}

/** Hex has no O, I or L, so each can only be the digit that it looks like. */
function codeBytes(text: string): Hex {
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
  if (!TERMS_BYTES.some((bytes) => digits.length === 2 * (FIXED_BYTES + bytes))) {
    throw new InputError(
      `The code has ${digits.length} characters, so some are missing or doubled. Compare each group of four.`,
    )
  }
  if (checksum(slice(code, 0, -4), 4) !== slice(code, -4))
    throw new InputError('The code has a mistake. Compare each group of four.')
  return code
}

export async function readSheet({ phrase, code: text }: { phrase: string; code: string }): Promise<Sheet> {
  const code = codeBytes(text)
  const head = hexToNumber(slice(code, 0, 2))
  const [algorithm, which] = [ALGORITHMS[(head >> 4) & 15], head & 15]
  if (head >> 8 !== FORMAT || !algorithm || TERMS_BYTES[which] !== size(code) - FIXED_BYTES) {
    throw new InputError('This sheet is from a newer version of Twofold. Update Twofold, then try again.')
  }
  const signer = await recoveryKeysOf(phrase, algorithm)
  const own = keysHash(signer.keys)
  if (checksum(own, 2) !== slice(code, -6, -4)) {
    throw new InputError(
      "These words do not belong to this code. Enter the sheet's own words, not the wallet's recovery phrase.",
    )
  }
  const firstKeysHash = slice(code, 2, 34)
  const recovery =
    which === FIRST_TERMS.none
      ? NO_RECOVERY
      : { keysHash: which === FIRST_TERMS.own ? own : slice(code, 34, 66), delay: hexToNumber(slice(code, -10, -6)) }
  return { firstKeysHash, recovery, address: addressOf(originOfHash(firstKeysHash, recovery)), signer }
}
