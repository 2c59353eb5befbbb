import type { SearchResult } from '../../../background/api/views.ts'
import { ask } from '../../ui/background.ts'
import { setSearchPending } from '../shell/pending.ts'
import { wallet } from '../shell/wallet.svelte.ts'

let running: Promise<SearchResult> | undefined

/** A screen is mounted anew when the search selects an account, and must then join that search, not start another. */
export async function searchInto(outcome: { search: SearchResult | null }): Promise<void> {
  running ??= ask('accounts.discover').finally(() => (running = undefined))
  outcome.search = await running
  setSearchPending(false)
  await wallet.refresh()
  void wallet.refreshOverview()
}
