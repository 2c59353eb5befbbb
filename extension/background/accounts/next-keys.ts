import { MAX_GENERATIONS } from '../../core/chain/restore.ts'
import { choiceId, type KeyChoice } from '../../core/protocol/choice.ts'
import { choiceOf } from '../../core/protocol/keys.ts'
import { isOwnerOf, type OutsideOwner } from '../../core/protocol/outside-owner.ts'
import type { AccountRecord, Contents, KeyRecord } from '../vault/contents.ts'
import {
  feeAddressOf,
  hasOwnerOfPhrase,
  newKeyRecord,
  phraseOf,
  seedOf,
  withAccount,
  withOutsideOwner,
} from './accounts.ts'
import type { AccountsContext } from './context.ts'
import type { NewerKeys } from './views.ts'

// Which keys an account rotates to.

/** After a restore, the first rotation skips at least this many generations, and fewer than twice as many. */
const LEAP = 10

function isMadeHere({ replaces, fromFile }: KeyRecord): boolean {
  return replaces !== undefined && !fromFile
}

/** Keys that have never left this wallet's hands, since no rotation to them was confirmed. */
function isUnspent(record: KeyRecord): boolean {
  return record.status === 'prepared' && !record.fromFile
}

/**
 * The newest keys that took the place of those in force here, on another network. Keys that only replaced still older
 * ones do not count: otherwise each rotation would call for the next, from network to network.
 */
export function newerKeys(account: AccountRecord, { generation: present }: KeyRecord): KeyRecord | undefined {
  return account.keys
    .filter(
      ({ status, generation, replaces = present }) => status === 'ruled' && generation > present && replaces >= present,
    )
    .sort((a, b) => a.generation - b.generation)
    .at(-1)
}

/** What the user is told of keys that rule elsewhere, before choosing them. */
export async function newerKeysView(contents: Contents, account: AccountRecord, record: KeyRecord): Promise<NewerKeys> {
  const { source } = account
  // Version 1 believed a backup file that said its keys were from the phrase.
  const isDerived =
    record.copy === 'phrase' &&
    source &&
    hasOwnerOfPhrase(await seedOf(contents, source.phraseId), source.index, record)
  return {
    hash: record.hash,
    choice: choiceOf(record.keys),
    feeAddress: feeAddressOf(record),
    owner: record.outside?.kind,
    origin: isDerived ? 'phrase' : isMadeHere(record) ? 'here' : 'file',
    reusable: !account.keys.some((other) => !isUnspent(other) && other.generation > record.generation),
  }
}

/** The highest generation that may have ruled, as far as the vault knows. A stranger's keys spend none of a phrase. */
async function lastSpent(contents: Contents, { keys, source }: AccountRecord): Promise<number> {
  const seed = source && (await seedOf(contents, source.phraseId))
  const counts = (record: KeyRecord): boolean =>
    !isUnspent(record) && (!seed || record.status === 'ruled' || hasOwnerOfPhrase(seed, source.index, record))
  return Math.max(...keys.filter(counts).map(({ generation }) => generation))
}

/**
 * A restored wallet cannot know which generations have ruled on networks that it has not seen, and the next one may be
 * just the one that leaked. So it leaps past them, by a random length so that two restores seldom land on one spot.
 * The leap shrinks near the end of what a restore searches.
 */
function stepAfter(spent: number, contents: Contents, { keys, source }: AccountRecord): number {
  const hasLeapt = keys.some((record) => isMadeHere(record) && !isUnspent(record))
  if (!source || !phraseOf(contents, source.phraseId).restored || hasLeapt) return 1
  const leap = LEAP + (crypto.getRandomValues(new Uint8Array(1))[0]! % LEAP)
  return Math.max(1, Math.min(leap, Math.floor((MAX_GENERATIONS - spent) / 2)))
}

/**
 * Keys that this wallet has made, and that have not ruled. They are in the vault before anything is signed, and a
 * second review gets the same ones, since a backup file may have been saved for them in between.
 */
export async function freshKeys(
  wallet: AccountsContext,
  contents: Contents,
  account: AccountRecord,
  inForce: KeyRecord,
  choice: KeyChoice,
  outside?: OutsideOwner,
): Promise<KeyRecord> {
  const spent = await lastSpent(contents, account)
  const waiting = account.keys.filter((it) => isUnspent(it) && isMadeHere(it) && it.generation > spent)
  const generation = waiting[0]?.generation ?? spent + stepAfter(spent, contents, account)
  const prepared = waiting
    .filter(({ keys }) => choiceId(choiceOf(keys)) === choiceId(choice))
    .find((it) => (outside ? isOwnerOf(outside, it.keys) : !it.outside))
  const record = prepared ?? withOutsideOwner(await newKeyRecord(contents, account, choice, generation), outside)
  if ((record.replaces ?? -1) < inForce.generation) {
    const keys = [{ ...record, replaces: inForce.generation }]
    await wallet.vault.update((latest) => withAccount(latest, { ...account, keys }))
  }
  return record
}
