import { keccak256, type Address, type Hex } from 'viem'
import { TwofoldError } from '../../core/base/errors.ts'
import { MAX_GENERATIONS, MAX_INDEXES } from '../../core/chain/restore.ts'
import { isDerivable, type KeyChoice } from '../../core/protocol/choice.ts'
import {
  deriveOwnerKey,
  generateKeys,
  keysAt,
  ownerAddress,
  phraseSeed,
  type SigningKeys,
} from '../../core/protocol/derive.ts'
import { choiceOf, keysHash } from '../../core/protocol/keys.ts'
import { ownerFields, type OutsideOwner } from '../../core/protocol/outside-owner.ts'
import { proveKeys } from '../../core/protocol/portable-keys.ts'
import { addressUnder, contractVersion, DEFAULT_VERSION } from '../../core/protocol/versions.ts'
import type { AccountRecord, Contents, KeyRecord, PhraseRecord } from '../vault/contents.ts'
import type { AccountView } from './views.ts'

// The accounts in the vault's contents: reading them, and making their records.

export type Source = AccountRecord['source']

export function findAccount({ accounts }: Contents, id: string): AccountRecord {
  const account = accounts.find((candidate) => candidate.id === id)
  if (!account) throw new TwofoldError('This wallet has no such account.')
  return account
}

export function firstKeys(account: AccountRecord): KeyRecord {
  return account.keys[0]!
}

/** The address that pays for gas under these keys. */
export function feeAddressOf({ feeAddress, keys }: KeyRecord): Address {
  return feeAddress ?? keys.owner
}

/** The same keys with another owner. The one that they had goes on paying for gas. */
export function withOutsideOwner(record: KeyRecord, outside: OutsideOwner | undefined): KeyRecord {
  if (!outside) return record
  const keys = { ...record.keys, ...ownerFields(outside) }
  return { ...record, keys, hash: keysHash(keys), outside, feeAddress: record.keys.owner }
}

/** Whether the address commits to more than the keys of a phrase. */
export function needsCard(account: AccountRecord): boolean {
  const { recovery, standsFor } = firstKeys(account).keys
  return !!recovery || !!standsFor
}

export function withChanges(
  contents: Contents,
  accountId: string,
  changesOf: (account: AccountRecord) => Partial<AccountRecord>,
): Contents {
  const account = findAccount(contents, accountId)
  return { ...contents, accounts: contents.accounts.map((it) => (it === account ? { ...it, ...changesOf(it) } : it)) }
}

/** An address is handed out only once the keys behind it would survive the loss of this computer. */
export function showsAddress(account: AccountRecord): boolean {
  const { copy, keys } = firstKeys(account)
  // A recovered account's address is known already, and its sheet would bring it back again.
  return copy !== 'none' && (account.card !== 'needed' || !!keys.standsFor)
}

function usedKeys({ keys }: AccountRecord): KeyRecord[] {
  return keys.filter(({ status }) => status !== 'prepared')
}

export function needsBackup(account: AccountRecord): boolean {
  return usedKeys(account).some(({ copy }) => copy === 'none')
}

/** The fee addresses that the account has had or is about to have, each once. */
export function feeAddressesOf(account: AccountRecord): Address[] {
  return [...new Set(usedKeys(account).map(feeAddressOf))]
}

export function accountView({ phrases }: Contents, account: AccountRecord): AccountView {
  const at = firstKeys(account).copy === 'phrase' ? phrases.findIndex(({ id }) => id === account.source?.phraseId) : -1
  return {
    id: account.id,
    name: account.name,
    address: showsAddress(account) ? account.address : null,
    version: account.version,
    firstChoice: choiceOf(firstKeys(account).keys),
    card: account.card,
    fromPhrase: !account.card && usedKeys(account).every(({ copy }) => copy === 'phrase'),
    phrase: at < 0 ? null : { number: at + 1, hasPassphrase: Boolean(phrases[at]!.passphrase) },
    needsBackup: needsBackup(account),
    hidden: account.hidden ?? false,
  }
}

function feeAddressLabel(account: AccountRecord, record: KeyRecord): string {
  if (record.fromFile && record.status !== 'ruled') return `Address from a file, for ${account.name}`
  // Generations may be skipped, so they are counted.
  const earlier = new Set(
    usedKeys(account).flatMap(({ generation }) => (generation < record.generation ? generation : [])),
  )
  return `Fee address of ${account.name}${earlier.size === 0 ? '' : `, after rotation ${earlier.size}`}`
}

/** Every ordinary address whose key the wallet holds, each once. */
export function ordinaryAddresses(contents: Contents): { address: Address; key: Hex; label: string }[] {
  const owners = contents.accounts.flatMap((account) =>
    usedKeys(account).map((record) => ({
      address: feeAddressOf(record),
      key: record.ownerKey,
      label: feeAddressLabel(account, record),
    })),
  )
  const all = [...owners, ...contents.ordinaryKeys.map((ordinary) => ({ ...ordinary, label: 'Imported address' }))]
  const seen = new Set<Address>()
  return all.filter(({ address }) => !seen.has(address) && seen.add(address))
}

export function keyOfAddress(contents: Contents, address: Address): Hex {
  const found = ordinaryAddresses(contents).find((candidate) => candidate.address === address)
  if (!found) throw new TwofoldError(`The wallet does not hold the key of ${address}, so it cannot pay from there.`)
  return found.key
}

/** A phrase goes by its first address, which tells nothing that the chain does not. */
export async function phraseRecord(words: string, passphrase?: string): Promise<PhraseRecord> {
  const id = ownerAddress(deriveOwnerKey(await phraseSeed(words, passphrase), { index: 0, generation: 0 }))
  return { id, words, passphrase: passphrase || undefined }
}

export function phraseOf({ phrases }: Contents, phraseId: string): PhraseRecord {
  return phrases.find(({ id }) => id === phraseId)!
}

export function seedOf(contents: Contents, phraseId: string): Promise<Uint8Array> {
  const { words, passphrase } = phraseOf(contents, phraseId)
  return phraseSeed(words, passphrase)
}

/** Only someone who has the phrase can have made keys with such an owner. */
export function hasOwnerOfPhrase(seed: Uint8Array, index: number, { generation, ownerKey }: KeyRecord): boolean {
  return generation < 2 ** 31 && deriveOwnerKey(seed, { index, generation }) === ownerKey
}

/** Whether a restore from the phrase looks for keys of this choice at this place. */
export function isFindable(source: Source, choice: KeyChoice, generation: number): boolean {
  return source !== null && isDerivable(choice) && source.index < MAX_INDEXES && generation < MAX_GENERATIONS
}

export function keyRecord(signer: SigningKeys, rest: Pick<KeyRecord, 'generation' | 'status' | 'copy'>): KeyRecord {
  return { ...signer, hash: keysHash(signer.keys), ...rest }
}

/** Keys from the phrase as far as the choice allows, otherwise random. They are tried out before they are returned. */
export async function newKeyRecord(
  contents: Contents,
  { source, version }: Pick<AccountRecord, 'source' | 'version'>,
  choice: KeyChoice,
  generation: number,
): Promise<KeyRecord> {
  const contracts = contractVersion(version)
  let signer: SigningKeys
  if (source) {
    const seed = await seedOf(contents, source.phraseId)
    const place = { index: source.index, generation }
    signer = isDerivable(choice)
      ? await keysAt(seed, place)(choice, contracts)
      : await generateKeys(choice, deriveOwnerKey(seed, place), contracts)
  } else {
    signer = await generateKeys(choice, undefined, contracts)
  }
  await proveKeys(signer)
  const status = generation === 0 ? 'ruled' : 'prepared'
  return keyRecord(signer, { generation, status, copy: isFindable(source, choice, generation) ? 'phrase' : 'none' })
}

export function accountRecord(name: string, first: KeyRecord, source: Source, version: number): AccountRecord {
  const address = addressUnder(version, first.keys)
  return { id: keccak256(address).slice(2, 34), name, address, version, source, keys: [first] }
}

/** The lowest one, so that a search finds it. */
export function freeIndex(contents: Contents, phraseId: string): number {
  const held = contents.accounts.flatMap(({ source }) => (source?.phraseId === phraseId ? source.index : []))
  const taken = new Set([...held, ...(phraseOf(contents, phraseId).taken ?? [])])
  let index = 0
  while (taken.has(index)) index++
  return index
}

const STATUS_ORDER = ['prepared', 'offered', 'ruled']
const COPY_ORDER = ['none', 'backup', 'phrase']

/** Adds keys, or raises the status and copy of those already there. Nothing is dropped or lowered. */
export function withKeys(account: AccountRecord, records: readonly KeyRecord[]): AccountRecord {
  const byHash = new Map(account.keys.map((record) => [record.hash, record]))
  for (const record of records) {
    const known = byHash.get(record.hash) ?? record
    const status =
      STATUS_ORDER.indexOf(record.status) > STATUS_ORDER.indexOf(known.status) ? record.status : known.status
    const copy = COPY_ORDER.indexOf(record.copy) > COPY_ORDER.indexOf(known.copy) ? record.copy : known.copy
    const isRemade = known.status === 'prepared' && record.replaces !== undefined
    const replaces = isRemade ? Math.max(record.replaces!, known.replaces ?? 0) : known.replaces
    byHash.set(record.hash, { ...known, status, copy, replaces, byRecovery: known.byRecovery ?? record.byRecovery })
  }
  return { ...account, keys: [...byHash.values()] }
}

export function chainsWithRecovery({ recoveryOn = [] }: AccountRecord, added: readonly number[]): number[] {
  return [...new Set([...recoveryOn, ...added])]
}

/**
 * Anyone can make keys that stand for an address's first ones, so two records of one address may differ in them. Merged,
 * one record's keys would pass for the other's, and its phrase would give the account's next keys.
 */
export function assertSameFirstKeys({ accounts }: Contents, account: AccountRecord): void {
  const known = accounts.find(({ id }) => id === account.id)
  if (!known || firstKeys(known).hash === firstKeys(account).hash) return
  throw new TwofoldError(
    `This wallet holds ${account.address} under other keys, because one of the two came by a recovery sheet. Nothing was added. Use another browser profile for these keys.`,
  )
}

/** Adds an account, or merges its keys into the one that has its address. */
export function withAccount(contents: Contents, account: AccountRecord): Contents {
  const known = contents.accounts.find(({ id }) => id === account.id)
  if (!known) return { ...contents, accounts: [...contents.accounts, account] }
  const merged = {
    ...withKeys(known, account.keys),
    source: known.source ?? account.source,
    card: account.card === 'saved' ? 'saved' : known.card,
    recoveryOn: account.recoveryOn ? chainsWithRecovery(known, account.recoveryOn) : known.recoveryOn,
  }
  return { ...contents, accounts: contents.accounts.map((other) => (other === known ? merged : other)) }
}

/** The next account of a phrase. */
export async function phraseAccount(
  contents: Contents,
  phraseId: string,
  name: string,
  choice: KeyChoice,
  version = DEFAULT_VERSION.version,
): Promise<AccountRecord> {
  const source = { phraseId, index: freeIndex(contents, phraseId) }
  return accountRecord(name, await newKeyRecord(contents, { source, version }, choice, 0), source, version)
}

/** The account that the user selected, or else the first that is not hidden. */
export function selectedId(
  accounts: readonly { id: string; hidden?: boolean }[],
  wanted: string | null,
): string | null {
  return (accounts.find(({ id }) => id === wanted) ?? accounts.find(({ hidden }) => !hidden) ?? accounts[0])?.id ?? null
}
