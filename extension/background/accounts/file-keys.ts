import { InputError } from '../../core/input/errors.ts'
import { isDerivable } from '../../core/protocol/choice.ts'
import { keysAt, ownerAddress } from '../../core/protocol/derive.ts'
import { assertGenuine, choiceOf, keysHash } from '../../core/protocol/keys.ts'
import { isOwnerOf, ownerFields } from '../../core/protocol/outside-owner.ts'
import { proveKeys } from '../../core/protocol/portable-keys.ts'
import { SelfCheckError } from '../../core/protocol/signatures.ts'
import { contractVersion } from '../../core/protocol/versions.ts'
import type { AccountRecord, Contents, KeyRecord } from '../vault/contents.ts'
import { feeAddressOf, hasOwnerOfPhrase, isFindable, seedOf } from './accounts.ts'

// A backup file or an exported key may come from anyone. What it says of its keys counts only as far as their secrets,
// the account's phrase or a chain bear it out.

/** Far more rotations than anyone makes, and far below what a BIP-32 path can hold. */
const GENERATION_LIMIT = 1_000_000

/** Whether each set of keys is made for this version, has the hash beside it, and has secrets that can sign for it. */
export async function canSign(records: readonly KeyRecord[], version: number): Promise<boolean> {
  const { ownerKind } = contractVersion(version)
  for (const [i, record] of records.entries()) {
    const { keys, outside, feeAddress } = record
    if ((keys.recovery || keys.standsFor) && (i > 0 || !ownerKind)) return false
    if (outside ? !ownerKind || !isOwnerOf(outside, keys) : keys.ownerKind !== ownerKind || feeAddress) return false
    if (record.generation >= GENERATION_LIMIT)
      throw new InputError('These keys claim an impossible number of rotations.')
    if (keysHash(record.keys) !== record.hash || ownerAddress(record.ownerKey) !== feeAddressOf(record)) return false
    await assertGenuine(record.keys)
    try {
      await proveKeys({ ...record, keys: { ...keys, ownerKind, owner: feeAddressOf(record) } })
    } catch (error) {
      if (error instanceof SelfCheckError) return false
      throw error
    }
  }
  return true
}

/** The account of a file as it may enter the vault. `contents` holds its phrase, if it has one. */
export async function vetted(contents: Contents, account: AccountRecord): Promise<AccountRecord> {
  const source = contents.accounts.find(({ id }) => id === account.id)?.source ?? account.source
  const seed = source && (await seedOf(contents, source.phraseId))

  async function isDerived({ keys, hash, generation, outside }: KeyRecord): Promise<boolean> {
    const choice = choiceOf(keys)
    if (!seed || !isDerivable(choice) || !isFindable(source, choice, generation)) return false
    const place = { index: source.index, generation }
    const derived = await keysAt(seed, place)(choice, contractVersion(account.version))
    return keysHash({ ...derived.keys, ...(outside && ownerFields(outside)) }) === hash
  }

  const keys: KeyRecord[] = []
  for (const [i, record] of account.keys.entries()) {
    const copy = (await isDerived(record)) ? 'phrase' : record.copy === 'none' ? 'none' : 'backup'
    if (i === 0) keys.push({ ...record, generation: 0, status: 'ruled', copy })
    else if (seed && hasOwnerOfPhrase(seed, source.index, record)) keys.push({ ...record, copy, fromFile: true })
    else {
      const status = record.status === 'prepared' ? 'prepared' : 'offered'
      keys.push({ ...record, status, copy, fromFile: true, replaces: undefined })
    }
  }
  return { ...account, keys }
}
