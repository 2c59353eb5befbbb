import type { AccountView } from '../../../background/api/views.ts'

/** What brings back keys that come from this phrase of the wallet, or from none. */
export function restoredBy(phrase: AccountView['phrase']): string {
  if (!phrase) return 'A backup file only, not your phrase'
  const words = phrase.number === 1 ? 'Your recovery phrase' : `Your recovery phrase number ${phrase.number}`
  return phrase.hasPassphrase ? `${words}, with its passphrase` : words
}
