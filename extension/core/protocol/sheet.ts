import { concat, hexToNumber, numberToHex, size, slice, zeroHash, type Address, type Hex } from 'viem'
import { InputError } from '../input/errors.ts'
import { checksum, CODE_SIZES, parseSheetCode } from '../input/sheet-code.ts'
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

/** In groups of four. One checksum tells a wrong phrase, and another a slip in the code. */
export function sheetCode({ firstKeysHash, recovery }: Origin, { keys }: SigningKeys): string {
  const own = keysHash(keys)
  const which = recovery.keysHash === zeroHash ? 'none' : recovery.keysHash === own ? 'own' : 'other'
  const terms = concat([recovery.keysHash, numberToHex(recovery.delay, { size: 4 })])
  const kept = CODE_SIZES[FIRST_TERMS[which]]! - CODE_SIZES[FIRST_TERMS.none]!
  const head = numberToHex((FORMAT << 8) | (ALGORITHMS.indexOf(keys.algorithm) << 4) | FIRST_TERMS[which], { size: 2 })
  const content = concat([head, firstKeysHash, kept ? slice(terms, -kept) : '0x', checksum(own, 2)])
  return concat([content, checksum(content, 4)])
    .slice(2)
    .toUpperCase()
    .match(/.{4}/g)!
    .join(' ')
}

export async function readSheet({ phrase, code: text }: { phrase: string; code: string }): Promise<Sheet> {
  const code = parseSheetCode(text)
  const head = hexToNumber(slice(code, 0, 2))
  const [algorithm, which] = [ALGORITHMS[(head >> 4) & 15], head & 15]
  if (head >> 8 !== FORMAT || !algorithm || CODE_SIZES[which] !== size(code)) {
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
