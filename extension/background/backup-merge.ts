import { InputError } from '../input/errors.ts'
import { deriveOwnerKey, ownerAddress } from '../protocol/derive.ts'
import { assertGenuine, keysHash } from '../protocol/keys.ts'
import { proveKeys } from '../protocol/portable-keys.ts'
import { SelfCheckError } from '../protocol/signatures.ts'
import type { AccountRecord, Contents } from '../vault/contents.ts'
import { accountRecord, firstKeys, phraseRecord, seedOf, withAccount } from './accounts.ts'
import type { Settings } from './settings.ts'

// A backup file may come from anyone. Whatever it is merged by is worked out again from the secrets beside it.

function check(holds: boolean): void {
  if (!holds) throw new InputError('The backup holds keys that do not match their address, so nothing was restored.')
}

async function assertSoundAccount(account: AccountRecord, contents: Contents): Promise<void> {
  const { name, source, version } = account
  const { id, address } = accountRecord(name, firstKeys(account), source, version)
  check(id === account.id && address === account.address)
  if (source) {
    check(contents.phrases.some(({ id }) => id === source.phraseId))
    const ownerKey = deriveOwnerKey(await seedOf(contents, source.phraseId), { index: source.index, generation: 0 })
    check(ownerKey === firstKeys(account).ownerKey)
  }
  for (const record of account.keys) {
    check(keysHash(record.keys) === record.hash && ownerAddress(record.ownerKey) === record.keys.owner)
    await assertGenuine(record.keys)
    await proveKeys(record).catch((error: unknown) =>
      error instanceof SelfCheckError ? check(false) : Promise.reject(error),
    )
  }
}

/** An address is taken only if the keys beside it give that address, and can sign for it. */
export async function assertSound(contents: Contents): Promise<void> {
  for (const { id, words } of contents.phrases) check((await phraseRecord(words)).id === id)
  for (const { address, key } of contents.ordinaryKeys) check(ownerAddress(key) === address)
  for (const account of contents.accounts) await assertSoundAccount(account, contents)
}

/** The items of `present`, then those of `added` that are new. */
function union<T>(present: readonly T[], added: readonly T[], idOf: (item: T) => unknown): T[] {
  const known = new Set(present.map(idOf))
  return [...present, ...added.filter((item) => !known.has(idOf(item)))]
}

/** A file cannot choose the keys that an account of this wallet rotates to: its keys count once a chain shows them. */
function unproven(account: AccountRecord): AccountRecord {
  return { ...account, keys: account.keys.map((record) => ({ ...record, status: 'offered' })) }
}

export function mergeContents(present: Contents, added: Contents): Contents {
  const known = new Set(present.accounts.map(({ id }) => id))
  const accounts = added.accounts.map((account) => (known.has(account.id) ? unproven(account) : account))
  return {
    ...present,
    phrases: union(present.phrases, added.phrases, ({ id }) => id),
    accounts: accounts.reduce(withAccount, present).accounts,
    ordinaryKeys: union(present.ordinaryKeys, added.ordinaryKeys, ({ address }) => address),
    contacts: union(present.contacts, added.contacts, ({ address }) => address),
  }
}

/** What the user has chosen in this browser stays. */
export function mergeSettings(present: Settings, added: Settings): Settings {
  const tokens = Object.entries(added.tokens).map(([chainId, list]) => [
    chainId,
    union(present.tokens[chainId] ?? [], list, ({ address }) => address),
  ])
  const keepsItsNode = ({ chainId }: { chainId: number }): boolean => chainId === present.chainId
  return {
    networks: union(
      present.networks,
      added.networks.filter((it) => !keepsItsNode(it)),
      ({ chainId }) => chainId,
    ),
    chainId: present.chainId ?? added.chainId,
    selectedId: present.selectedId ?? added.selectedId,
    tokens: { ...present.tokens, ...Object.fromEntries(tokens) },
  }
}
