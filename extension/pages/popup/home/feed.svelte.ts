import { untrack } from 'svelte'
import type { Feed } from '../../../background/api/views.ts'
import { ask } from '../../ui/background.ts'
import { errorText } from '../../ui/format.ts'
import { wallet } from '../shell/wallet.svelte.ts'

export const NO_FEED: Feed = { rows: [], unlogged: 0n, problem: null }

/** It outlives the home screen, so that coming back shows the feed at once. */
let last = $state.raw<{ scope: string; feed: Feed }>()

/** The selected account's feed, or null until it has been read. It is kept fresh while the calling component lives. */
export function followFeed(): () => Feed | null {
  const current = (): Feed | null => (last?.scope === wallet.scope ? last.feed : null)
  let isReading = false
  let isDue = false

  async function take(message: 'feed.stored' | 'feed.follow'): Promise<void> {
    const { scope } = wallet
    if (!scope || !wallet.account.address) return
    const feed = await ask(message, { accountId: wallet.account.id }).catch((error: unknown) => ({
      ...(current() ?? NO_FEED),
      problem: errorText(error),
    }))
    if (scope !== wallet.scope) return
    const before = current()
    last = { scope, feed }
    // The history may have been read at a later block than the balances.
    if (before && before.rows[0]?.id !== feed.rows[0]?.id) void wallet.refreshOverview()
  }

  async function read(): Promise<void> {
    isDue = true
    if (isReading) return
    isReading = true
    while (isDue) {
      isDue = false
      if (!current()) await take('feed.stored')
      if (wallet.overview && !wallet.staleBecause) await take('feed.follow')
    }
    isReading = false
  }

  // The background asks the node only if the overview shows a change.
  $effect(() => {
    void [wallet.scope, wallet.overview]
    void untrack(read)
  })
  return current
}
