import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'
import { addressShape, countShape, faultPath, firstKeysShape, hexShape, wordShape } from '../../core/base/shapes.ts'
import { InputError } from '../../core/input/errors.ts'
import type { SigningKeys } from '../../core/protocol/derive.ts'
import { outsideOwnerShape } from '../../core/protocol/outside-owner-shape.ts'
import type { OutsideOwner } from '../../core/protocol/outside-owner.ts'

/** One set of an account's keys. None is ever dropped: other chains may still be ruled by it. */
export interface KeyRecord extends SigningKeys {
  hash: Hex
  generation: number
  /** `prepared` for a rotation that was only previewed, `offered` once confirmed, `ruled` once seen in force. */
  status: 'prepared' | 'offered' | 'ruled'
  /** Where else these keys exist. */
  copy: 'phrase' | 'backup' | 'none'
  /** The highest generation that these keys were made to replace. Unknown for keys that were found, not made. */
  replaces?: number
  /** Set on later keys that came in a backup file or an exported key. No rotation takes them for new. */
  fromFile?: boolean
  /** An owner that is not in the vault. `ownerKey` is then only the key of `feeAddress`. */
  outside?: OutsideOwner
  feeAddress?: Address
  /** Whether this wallet has started a recovery to these keys. */
  byRecovery?: boolean
}

export interface AccountRecord {
  id: string
  name: string
  address: Address
  /** Of the contracts. */
  version: number
  /** Null for linked and imported keys. */
  source: { phraseId: string; index: number } | null
  /** The first keys, then every later set in the order in which they were made. */
  keys: KeyRecord[]
  /** Left out of the list of accounts. Its keys stay. */
  hidden?: boolean
  /** Made by a restore before any search, and not seen in use since. */
  guessed?: boolean
  /** The user's word on whether every operation is Full. */
  alwaysFull?: boolean
  /** Set if the phrase alone does not give its address. It is `saved` once its card or a backup file has been. */
  card?: 'needed' | 'saved'
  /** The chain ids of the networks on which it is known to have had recovery keys. */
  recoveryOn?: number[]
  /** By chain id, the last start of a recovery that the user confirmed in this wallet. */
  started?: Record<string, OwnStart>
  /** The hashes of recovery keys with which another wallet has been seen to start a recovery. */
  usedSheets?: Hex[]
}

export interface OwnStart {
  counter: number
  /** Of the new keys. */
  keysHash: Hex
  /** The latest end of its delay, in seconds since 1970. */
  readyBy: number
}

export interface PhraseRecord {
  id: string
  words: string
  /** BIP-39's. */
  passphrase?: string
  /** Whether it may have accounts and rotations that this wallet has not seen. */
  restored?: boolean
  /** Indexes that a network has shown in use. No new account takes one. */
  taken?: number[]
}

/** What protects the data outside the vault. It belongs to this browser, and goes into no backup file. */
export interface Guarded {
  /** For seals. */
  key: Hex
  /** The true values of what also lies outside, by storage key, in the format that they have there. */
  copies: Record<string, unknown>
}

/** What the vault encrypts. */
export interface Contents {
  /** The first is the one that new accounts come from. */
  phrases: PhraseRecord[]
  accounts: AccountRecord[]
  /** Keys of ordinary addresses that were imported to move in from. */
  ordinaryKeys: { address: Address; key: Hex }[]
  contacts: { address: Address; name: string }[]
  /** Accounts of which the wallet has no key. They are kept apart, so that nothing takes one for the user's own. */
  watched?: { address: Address; name: string }[]
  guard?: Guarded
  /** Values that had a wrong shape when the vault was opened. Nothing uses them, and nothing deletes them. */
  unreadable?: { field: string; value: unknown }[]
}

const keyRecordShape = z.object({
  keys: firstKeysShape,
  ownerKey: wordShape,
  pqSecret: z.nullable(z.union([z.object({ seed: wordShape }), z.object({ secretKey: hexShape })])),
  hash: wordShape,
  generation: countShape,
  status: z.enum(['prepared', 'offered', 'ruled']),
  copy: z.enum(['phrase', 'backup', 'none']),
  replaces: z.optional(countShape),
  outside: z.optional(outsideOwnerShape),
  feeAddress: z.optional(addressShape),
  byRecovery: z.optional(z.boolean()),
})

const phraseShape = z.object({
  id: z.string(),
  words: z.string(),
  passphrase: z.optional(z.string()),
  taken: z.optional(z.array(countShape)),
})

const contentsShape = z.object({
  phrases: z.array(phraseShape).check(z.minLength(1)),
  accounts: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      address: addressShape,
      version: countShape,
      source: z.nullable(z.object({ phraseId: z.string(), index: countShape })),
      keys: z.array(keyRecordShape).check(z.minLength(1)),
      hidden: z.optional(z.boolean()),
      alwaysFull: z.optional(z.boolean()),
      recoveryOn: z.optional(z.array(countShape)),
    }),
  ),
  ordinaryKeys: z.array(z.object({ address: addressShape, key: wordShape })),
  contacts: z.array(z.object({ address: addressShape, name: z.string() })),
  watched: z.optional(z.array(z.object({ address: addressShape, name: z.string() }))),
})

/** Checks the shape of contents that come from a backup file. */
export function parseContents(value: unknown): Contents {
  const { data, error } = contentsShape.safeParse(value)
  if (error) throw new InputError(`The backup is damaged at ${faultPath(error)}. Use another copy, or your phrase.`)
  return data
}
