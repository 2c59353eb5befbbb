import { InputError } from '../../input/errors.ts'
import { ownerAddress } from '../../protocol/derive.ts'
import { accountAddress, assertGenuine, keysHash } from '../../protocol/keys.ts'
import { proveKeys } from '../../protocol/portable-keys.ts'
import { SelfCheckError } from '../../protocol/signatures.ts'
import { contractVersion } from '../../protocol/versions.ts'
import { openBackup, sealBackup } from '../../vault/backup.ts'
import { parseContents, type AccountRecord, type Contents } from '../../vault/contents.ts'
import { firstKeys, withAccount } from '../accounts.ts'
import type { HandlersOf } from '../messages.ts'
import { settingsShape, type Settings } from '../settings.ts'
import type { Wallet } from '../wallet.ts'

// A backup holds the vault's contents, and beside them the settings and the auto-lock time. A vault's raw copy holds
// the contents alone, and restores in the same way.

function withCopies(contents: Contents, isSaved: (hash: string) => boolean): Contents {
  const saved = contents.accounts.map((account) => ({
    ...account,
    keys: account.keys.filter(({ hash }) => isSaved(hash)).map((record) => ({ ...record, copy: 'backup' as const })),
  }))
  return saved.reduce(withAccount, contents)
}

/** An address is shown only if the keys beside it give that address, and can sign for it. */
async function assertSound(account: AccountRecord, { phrases }: Contents): Promise<void> {
  const damaged = new InputError('The backup holds an account whose keys do not match it, so nothing was restored.')
  if (accountAddress(firstKeys(account).keys, contractVersion(account.version)) !== account.address) throw damaged
  if (account.source && !phrases.some(({ id }) => id === account.source!.phraseId)) throw damaged
  for (const record of account.keys) {
    if (keysHash(record.keys) !== record.hash || ownerAddress(record.ownerKey) !== record.keys.owner) throw damaged
    await assertGenuine(record.keys)
    await proveKeys(record).catch((error: unknown) => Promise.reject(error instanceof SelfCheckError ? damaged : error))
  }
}

/** The items of `present`, then those of `added` that are new. */
function union<T>(present: readonly T[], added: readonly T[], idOf: (item: T) => unknown): T[] {
  const known = new Set(present.map(idOf))
  return [...present, ...added.filter((item) => !known.has(idOf(item)))]
}

function mergeContents(present: Contents, added: Contents): Contents {
  return {
    phrases: union(present.phrases, added.phrases, ({ id }) => id),
    accounts: added.accounts.reduce(withAccount, present).accounts,
    ordinaryKeys: union(present.ordinaryKeys, added.ordinaryKeys, ({ address }) => address),
    contacts: union(present.contacts, added.contacts, ({ address }) => address),
  }
}

/** What the user has chosen in this browser stays. */
function mergeSettings(present: Settings, added: Settings): Settings {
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

export function backupHandlers({ vault, settings }: Wallet): HandlersOf<'backup'> {
  return {
    async 'backup.export'({ password }) {
      await vault.checkPassword(password)
      const contents = await vault.read()
      const everything = { ...contents, settings: await settings.get(), autoLockMinutes: await vault.autoLockMinutes() }
      // Only the keys that are in this file count as saved, even if more are made while it is being written.
      const receipt = contents.accounts.flatMap(({ keys }) => keys.map(({ hash }) => hash)).join()
      return { file: await sealBackup(everything, password), receipt }
    },

    async 'backup.saved'({ receipt }) {
      const saved = new Set(receipt.split(','))
      await vault.update((contents) => withCopies(contents, (hash) => saved.has(hash)))
    },

    async 'backup.restore'({ file, password }) {
      const everything = await openBackup(file, password)
      const contents = withCopies(parseContents(everything), () => true)
      for (const account of contents.accounts) await assertSound(account, contents)

      const extras = everything as { settings?: unknown; autoLockMinutes?: unknown }
      if ((await vault.status()) === 'empty') {
        await vault.create(password, contents)
        if (typeof extras.autoLockMinutes === 'number') await vault.setAutoLockMinutes(extras.autoLockMinutes)
      } else await vault.update((present) => mergeContents(present, contents))
      const restored = settingsShape.safeParse(extras.settings).data
      if (restored) await settings.update((present) => mergeSettings(present, restored))
      return { accounts: contents.accounts.length }
    },
  }
}
