import { wallet } from '../shell/wallet.svelte.ts'

/** The words that offer the selected account a move to version 2, or null if it has that version. */
export function moveOffer(): { title: string; reason: string } | null {
  const choice = wallet.overview?.choice
  if (wallet.account.version !== 1 || !choice) return null
  // An account whose post-quantum signature the chain does not check may well be the cheaper one already.
  return choice.protection === 'enforced'
    ? { title: 'Move to the cheaper account', reason: 'With Express, a payment costs a fraction of what it does now.' }
    : { title: 'Move to the safer account', reason: 'With Express, the chain checks a post-quantum signature too.' }
}
