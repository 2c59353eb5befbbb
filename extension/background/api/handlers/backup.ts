import { InputError } from '../../../core/input/errors.ts'
import { needsCard, withAccount } from '../../accounts/accounts.ts'
import { assertSound, mergeContents, mergeSettings, NO_CONTENTS } from '../../accounts/backup-merge.ts'
import { refreshWatch } from '../../accounts/recovery-watch.ts'
import { settingsShape } from '../../accounts/settings.ts'
import { openBackup, REFUSALS, sealBackup } from '../../vault/backup.ts'
import { CONTENTS } from '../../vault/contents-format.ts'
import { parseContents, type Contents } from '../../vault/contents.ts'
import { isNewer, stamp } from '../../vault/format.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'
import { guardOutside } from './context.ts'

// A backup holds the vault's contents, and beside them the settings and the auto-lock time. A vault's raw copy holds
// the contents alone, and restores in the same way.

function withCopies(contents: Contents, isSaved: (hash: string) => boolean): Contents {
  const saved = contents.accounts.map((account) => ({
    ...account,
    card: needsCard(account) && isSaved(account.keys[0]!.hash) ? ('saved' as const) : undefined,
    keys: account.keys.filter(({ hash }) => isSaved(hash)).map((record) => ({ ...record, copy: 'backup' as const })),
  }))
  return saved.reduce(withAccount, contents)
}

export function backupHandlers(wallet: Wallet): HandlersOf<'backup'> {
  const { vault, settings } = wallet
  return {
    async 'backup.export'({ password }) {
      await vault.checkPassword(password)
      const { guard, ...contents } = await vault.read()
      const everything = { ...contents, settings: await settings.get(), autoLockMinutes: await vault.autoLockMinutes() }
      // Only the keys that are in this file count as saved, even if more are made while it is being written.
      const receipt = contents.accounts.flatMap(({ keys }) => keys.map(({ hash }) => hash)).join()
      return { file: await sealBackup(stamp(CONTENTS, everything), password), receipt }
    },

    async 'backup.saved'({ receipt }) {
      const saved = new Set(receipt.split(','))
      await vault.update((contents) => withCopies(contents, (hash) => saved.has(hash)))
    },

    async 'backup.restore'({ file, password }) {
      const everything = await openBackup(file, password)
      if (isNewer(CONTENTS, everything)) throw new InputError(REFUSALS.newer)
      const contents = withCopies(parseContents(everything), () => true)
      await assertSound(contents)
      await wallet.devices.clear()

      const extras = everything as { settings?: unknown; autoLockMinutes?: unknown }
      if ((await vault.status()) === 'empty') {
        await vault.create(password, await mergeContents(NO_CONTENTS, contents))
        if (typeof extras.autoLockMinutes === 'number') await vault.setAutoLockMinutes(extras.autoLockMinutes)
        await guardOutside(wallet)
      } else await vault.update((present) => mergeContents(present, contents))
      const restored = settingsShape.safeParse(extras.settings).data
      if (restored) await settings.update((present) => mergeSettings(present, restored))
      await refreshWatch(wallet).catch(() => {}) // The next unlock tries again.
      return { accounts: contents.accounts.length }
    },
  }
}
