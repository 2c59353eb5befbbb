import { hkdf } from '@noble/hashes/hkdf.js'
import { sha512 } from '@noble/hashes/sha2.js'
import { bytesToHex, stringToBytes, type Address, type Hex } from 'viem'
import * as z from 'zod/mini'
import { addressShape, countShape, faultPath, recoveryShape, wordShape } from '../base/shapes.ts'
import { InputError } from '../input/errors.ts'
import { decodeTextFile } from '../input/file-text.ts'
import { isJsonObject, notJson, parseJson } from '../input/json-object.ts'
import type { RecoveryTerms } from './keys.ts'
import { outsideOwnerShape } from './outside-owner-shape.ts'
import type { OutsideOwner } from './outside-owner.ts'

// An account card is public data with which a phrase gives an account whose address the phrase alone cannot.

const FORMAT = 'twofold-card'
const VERSION = 1
const FILE = { limit: 64 * 1024, what: 'account card' }

export interface Card {
  address: Address
  /** Where its keys stand in the phrase. */
  index: number
  algorithm: string
  owner?: OutsideOwner
  recovery?: RecoveryTerms
  /** See `Keys`. */
  standsFor?: Hex
}

const cardShape = z.object({
  address: addressShape,
  index: countShape.check(z.lt(2 ** 31)),
  algorithm: z.string().check(z.maxLength(64)),
  owner: z.optional(outsideOwnerShape),
  recovery: z.optional(recoveryShape),
  standsFor: z.optional(wordShape),
  tag: wordShape,
})

/**
 * Only the phrase gives it. Without it, whoever has seen a user's public keys could make them a card for an account with
 * those keys and the stranger's recovery keys. It covers every field, since the address does not show a change to those
 * that help to find the owner.
 */
function tagOf(seed: Uint8Array, { address, index, algorithm, owner, recovery, standsFor }: Card): Hex {
  const found =
    owner?.kind === 'passkey' ? [owner.point, owner.credentialId] : [owner?.address, owner?.path, owner?.fingerprint]
  const fields = [address, index, algorithm, recovery?.keysHash, recovery?.delay, standsFor, owner?.kind, ...found]
  const info = stringToBytes(fields.join().toLowerCase())
  return bytesToHex(hkdf(sha512, seed, stringToBytes('twofold/card/v1'), info, 32))
}

export function writeCard(seed: Uint8Array, card: Card): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...card, tag: tagOf(seed, card) }, null, 2)}\n`
}

/** The card, and the position of the seed that made it. The caller checks that its fields give its address. */
export function readCard(input: string | Uint8Array, seeds: readonly Uint8Array[]): { card: Card; seed: number } {
  const text = decodeTextFile(input, FILE)
  if (!text.includes(FORMAT)) throw new InputError('This is not an account card of Twofold. Choose another file.')
  const file = parseJson(text)
  if (!isJsonObject(file)) throw new InputError(notJson(FILE.what))
  if (typeof file.version === 'number' && file.version > VERSION) {
    throw new InputError('The account card is from a newer version of Twofold. Update Twofold, then try again.')
  }
  const { data, error } = cardShape.safeParse(file)
  if (error)
    throw new InputError(`The account card is damaged at ${faultPath(error)}. Use another copy, or the backup file.`)
  const { tag, ...card } = data
  const seed = seeds.findIndex((candidate) => tagOf(candidate, card) === tag)
  if (seed >= 0) return { card, seed }
  throw new InputError(
    'This card was not made with a phrase of this wallet, or it has been changed. Restore its phrase first.',
  )
}
