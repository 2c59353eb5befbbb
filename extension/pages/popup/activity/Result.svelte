<script lang="ts">
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import { knownNames } from '../parts/names.svelte.ts'
  import { back } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import EntryDetails from './EntryDetails.svelte'

  let { ids = '' }: ScreenProps['result'] = $props()

  const nameOf = knownNames()
  const entries = $derived(ids.split(' ').flatMap((id) => wallet.entries?.find((entry) => entry.id === id) ?? []))
</script>

<Screen title="Result" action="Close" onsubmit={back}>
  {#if wallet.entriesProblem}<Notice tone="warning">This may be out of date. {wallet.entriesProblem}</Notice>{/if}
  {#each entries as entry, i (entry.id)}
    {#if entries.length > 1}<p class="label muted">Step {i + 1} of {entries.length}</p>{/if}
    <EntryDetails {entry} {nameOf} />
  {:else}
    {#if wallet.entries}
      <Notice>
        This is not in the recent activity of this account and network. Look at the history before you send it again.
      </Notice>
    {:else if !wallet.entriesProblem}
      <Spinner label="Reading…" />
    {/if}
  {/each}
</Screen>
