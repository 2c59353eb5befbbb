import { InputError } from '../../core/input/errors.ts'
import { deriveOwnerKey, ownerAddress } from '../../core/protocol/derive.ts'
import type { AccountRecord, Contents, PhraseRecord } from '../vault/contents.ts'
import {
  accountRecord,
  assertSameFirstKeys,
  firstKeys,
  needsCard,
  phraseRecord,
  seedOf,
  withAccount,
} from './accounts.ts'
import { canSign, vetted } from './file-keys.ts'
import type { Settings } from './settings.ts'

// A backup file may come from anyone. Whatever it is merged by is worked out again from the secrets beside it.

function check(holds: boolean): void {
  if (!holds) throw new InputError('The backup holds keys that do not match their address, so nothing was restored.')
}

async function assertSoundAccount(account: AccountRecord, contents: Contents): Promise<void> {
  const { name, source, version } = account
  const { id, address } = accountRecord(name, firstKeys(account), source, version)
  check(id === account.id && address === account.address)
  // Such an address has keys behind it that the wallet has never seen. Only its phrase's holder can have chosen them.
  check(source !== null || !needsCard(account))
  if (source) {
    check(contents.phrases.some(({ id }) => id === source.phraseId))
    const ownerKey = deriveOwnerKey(await seedOf(contents, source.phraseId), { index: source.index, generation: 0 })
    check(ownerKey === firstKeys(account).ownerKey)
  }
  check(await canSign(account.keys, version))
}

/** An address is taken only if the keys beside it give that address, and can sign for it. */
export async function assertSound(contents: Contents): Promise<void> {
  for (const { id, words, passphrase } of contents.phrases) check((await phraseRecord(words, passphrase)).id === id)
  for (const { address, key } of contents.ordinaryKeys) check(ownerAddress(key) === address)
  for (const account of contents.accounts) await assertSoundAccount(account, contents)
}

/** The items of `present`, then those of `added` that are new. */
function union<T>(present: readonly T[], added: readonly T[], idOf: (item: T) => unknown): T[] {
  const known = new Set(present.map(idOf))
  return [...present, ...added.filter((item) => !known.has(idOf(item)))]
}

/** A name that the wallet gave, and that the user has not changed. */
const GIVEN_NAME = /^Account \d+$/

export const NO_CONTENTS: Contents = { phrases: [], accounts: [], ordinaryKeys: [], contacts: [] }

/** The file may be older than the last account or rotation, so each of its phrases counts as restored. */
function mergePhrases(present: readonly PhraseRecord[], added: readonly PhraseRecord[]): PhraseRecord[] {
  return union(present, added, ({ id }) => id).map((phrase) => {
    const saved = added.find(({ id }) => id === phrase.id)
    if (!saved) return phrase
    return { ...phrase, restored: true, taken: [...new Set([...(phrase.taken ?? []), ...(saved.taken ?? [])])] }
  })
}

/** An account that the file has is no longer a guess, and takes the file's name and switch unless the user set them here. */
function withSaved(account: AccountRecord, saved: AccountRecord | undefined): AccountRecord {
  if (!saved) return account
  const name = GIVEN_NAME.test(account.name) ? saved.name : account.name
  const alwaysFull = account.alwaysFull ?? saved.alwaysFull
  return { ...account, name, alwaysFull, guessed: undefined, hidden: account.guessed ? undefined : account.hidden }
}

/** Into `NO_CONTENTS` for an empty wallet. */
export async function mergeContents(present: Contents, added: Contents): Promise<Contents> {
  let contents: Contents = { ...present, phrases: mergePhrases(present.phrases, added.phrases) }
  for (const account of added.accounts) {
    assertSameFirstKeys(contents, account)
    contents = withAccount(contents, await vetted(contents, account))
  }
  const saved = new Map(added.accounts.map((account) => [account.id, account]))
  return {
    ...contents,
    accounts: contents.accounts.map((account) => withSaved(account, saved.get(account.id))),
    ordinaryKeys: union(present.ordinaryKeys, added.ordinaryKeys, ({ address }) => address),
    contacts: union(present.contacts, added.contacts, ({ address }) => address),
    watched: added.watched ? union(present.watched ?? [], added.watched, ({ address }) => address) : present.watched,
  }
}

/** What the user has chosen in this browser stays. */
export function mergeSettings(present: Settings, added: Settings): Settings {
  const tokens = Object.entries(added.tokens).map(([chainId, list]) => [
    chainId,
    union(present.tokens[chainId] ?? [], list, ({ address }) => address),
  ])
  const keepsItsNode = ({ chainId }: { chainId: number }): boolean => chainId === present.chainId
  // A file can turn a lookup off, but cannot agree to one for the user.
  const turnedOff = Object.entries(added.lookups ?? {}).filter(([, isOn]) => !isOn)
  const hiddenTokens = { ...added.hiddenTokens, ...present.hiddenTokens }
  return {
    ...present,
    ...(Object.keys(hiddenTokens).length > 0 && { hiddenTokens }),
    networks: union(
      present.networks,
      added.networks.filter((it) => !keepsItsNode(it)),
      ({ chainId }) => chainId,
    ),
    chainId: present.chainId ?? added.chainId,
    selectedId: present.selectedId ?? added.selectedId,
    tokens: { ...present.tokens, ...Object.fromEntries(tokens) },
    ...(turnedOff.length > 0 && { lookups: { ...Object.fromEntries(turnedOff), ...present.lookups } }),
  }
}
