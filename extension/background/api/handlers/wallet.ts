import { generateMnemonic } from '@scure/bip39'
import { wordlist } from '@scure/bip39/wordlists/english.js'
import { toJson } from '../../../core/base/json.ts'
import { parsePhrase } from '../../../core/input/phrase.ts'
import { accountView, phraseAccount, phraseRecord, selectedId } from '../../accounts/accounts.ts'
import { lastOverview } from '../../accounts/last-overview.ts'
import { lookForRecoveries } from '../../accounts/recovery-watch.ts'
import { findNetwork, networksOf, NO_SETTINGS } from '../../accounts/settings.ts'
import type { Glance, WalletState } from '../../accounts/views.ts'
import type { Contents } from '../../vault/contents.ts'
import { DamagedDataError } from '../../vault/format.ts'
import { GLANCE_FORMAT } from '../../vault/glance.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'
import { guardOutside } from './context.ts'

async function walletState({ vault, settings: store }: Wallet): Promise<WalletState> {
  const status = await vault.status()
  // Where storage cannot be read, the screen must still be able to say so. Damaged settings are mended by the
  // unlock, so they must not stand in its way.
  const orDefault = <T>(value: Promise<T>, fallback: T): Promise<T> =>
    value.catch((error: unknown) => {
      if (status === 'damaged' || (status !== 'unlocked' && error instanceof DamagedDataError)) return fallback
      throw error
    })
  const [settings, autoLockMinutes, contents] = await Promise.all([
    orDefault(store.get(), NO_SETTINGS),
    orDefault(vault.autoLockMinutes(), 0),
    status === 'unlocked' ? vault.read() : null,
  ])
  const network = findNetwork(settings, settings.chainId)
  const accounts = contents?.accounts.map((account) => accountView(contents, account)) ?? []
  return {
    status,
    accounts,
    autoLockMinutes,
    hasPassphrase: Boolean(contents?.phrases[0]?.passphrase),
    network,
    networks: networksOf(settings),
    selectedId: selectedId(accounts, settings.selectedId),
  }
}

async function leaveGlance(wallet: Wallet, state: WalletState): Promise<void> {
  if (!state.selectedId) return
  const overview = await lastOverview(wallet, state.selectedId)
  const glance: Glance = { state, overview }
  await wallet.vault.leaveGlance(toJson({ format: GLANCE_FORMAT, ...glance }))
}

async function createVault(wallet: Wallet, password: string, contents: Contents): Promise<void> {
  await wallet.vault.create(password, contents)
  await wallet.devices.clear()
  await guardOutside(wallet)
}

export function walletHandlers(wallet: Wallet): HandlersOf<'wallet'> {
  const { vault } = wallet
  /** A page that saw the new wallet before its maker has the answer would move on, and then be sent home. */
  let creating: Promise<unknown> = Promise.resolve()
  return {
    async 'wallet.state'() {
      await creating
      const state = await walletState(wallet)
      // Without it the popup only opens later.
      leaveGlance(wallet, state).catch(() => {})
      return state
    },

    'wallet.newPhrase': async () => generateMnemonic(wordlist, 256),

    async 'wallet.create'({ password, phrase, passphrase, choice, restored, version }) {
      const record = { ...(await phraseRecord(parsePhrase(phrase), passphrase)), restored }
      const empty: Contents = { phrases: [record], accounts: [], ordinaryKeys: [], contacts: [] }
      const first = await phraseAccount(empty, record.id, 'Account 1', choice, version)
      const made = createVault(wallet, password, { ...empty, accounts: [{ ...first, guessed: restored }] })
      creating = made.catch(() => {})
      await made
    },

    async 'wallet.unlock'({ password }) {
      await vault.unlock(password)
      // Full storage must not lock the user out. The vault's copies count in any case.
      await guardOutside(wallet).catch(() => {})
      void wallet.tracker.resume()
      lookForRecoveries(wallet).catch(() => {})
    },

    'wallet.lock': () => vault.lock(),
    'wallet.touch': () => vault.touch(),
    'wallet.changePassword': ({ password, next }) => vault.changePassword(password, next),

    async 'wallet.setAutoLock'({ minutes }) {
      await vault.setAutoLockMinutes(minutes)
      await wallet.guard.keep('autoLockMinutes', minutes)
    },

    async 'wallet.phrases'({ password }) {
      await vault.checkPassword(password)
      return (await vault.read()).phrases.map(({ words }) => words)
    },

    async 'wallet.passphrases'({ password }) {
      await vault.checkPassword(password)
      return (await vault.read()).phrases.map(({ passphrase }) => passphrase ?? '')
    },

    'wallet.rawCopy': () => vault.rawCopy(),
    'wallet.copiesSetAside': () => vault.copiesSetAside(),

    async 'wallet.setAside'() {
      await vault.setAside()
      await wallet.devices.clear()
      // A request that was confirmed under the old wallet must not be signed by surprise after a restore.
      for (const { id, state } of await wallet.outbox.all()) if (state === 'queued') await wallet.outbox.remove(id)
    },
  }
}
