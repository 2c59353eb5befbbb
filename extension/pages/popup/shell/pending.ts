import browser from 'webextension-polyfill'
import { ask } from '../../ui/background.ts'

const PHRASE = 'popup.pendingPhrase'
const SEARCH = 'popup.searchPending'
const RECOVERY = 'popup.recoveryPending'

/**
 * The phrase that the user is writing down. It stays the same through a reload or a closed tab, and is held in
 * `storage.session`, which never reaches the disk.
 */
export async function pendingPhrase(): Promise<string> {
  const kept = (await browser.storage.session.get(PHRASE))[PHRASE]
  if (typeof kept === 'string') return kept
  const phrase = await ask('wallet.newPhrase')
  await browser.storage.session.set({ [PHRASE]: phrase })
  return phrase
}

export const dropPendingPhrase = (): Promise<void> => browser.storage.session.remove(PHRASE)

/** Whether a phrase was restored and its accounts have not been searched for yet. */
export const isSearchPending = (): boolean => localStorage.getItem(SEARCH) !== null

function setFlag(key: string, pending: boolean): void {
  if (pending) localStorage.setItem(key, 'yes')
  else localStorage.removeItem(key)
}

export const setSearchPending = (pending: boolean): void => setFlag(SEARCH, pending)

/** Whether the wallet was made to recover an account with its sheet, and that has not been asked for yet. */
export const isRecoveryPending = (): boolean => localStorage.getItem(RECOVERY) !== null

export const setRecoveryPending = (pending: boolean): void => setFlag(RECOVERY, pending)
