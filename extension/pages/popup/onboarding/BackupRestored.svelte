<!-- The file may be older than the newest account, so a search follows. With no network it waits until one is chosen. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { SearchResult } from '../../../background/api/views.ts'
  import { counted } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import { searchInto } from '../accounts/search.ts'
  import SearchOutcome from '../accounts/SearchOutcome.svelte'
  import Progress from '../parts/Progress.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { home } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { accounts, outcome }: { accounts: number; outcome: { search: SearchResult | null } } = $props()

  const form = new Form()
  const searching = new Task()

  onMount(() => {
    if (wallet.stage === 'ready' && !outcome.search) void searching.run(() => searchInto(outcome))
  })
</script>

<Screen title="Backup restored" first {form} action="Continue" onsubmit={home}>
  <Notice tone="success">Restored {counted(accounts, 'account')} from the file.</Notice>
  {#if outcome.search}
    <SearchOutcome result={outcome.search} {form} />
  {:else if searching.error}
    <Notice tone="warning">
      The search for accounts made after the file did not finish. The home screen offers it again. {searching.error}
    </Notice>
  {:else if searching.busy}
    <Progress message="accounts.discover" label="Searching for accounts made after the file…" />
  {/if}
</Screen>
