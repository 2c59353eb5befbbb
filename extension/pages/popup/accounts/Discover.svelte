<script lang="ts">
  import { onMount } from 'svelte'
  import type { SearchResult } from '../../../background/api/views.ts'
  import Button from '../../ui/Button.svelte'
  import Progress from '../parts/Progress.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, goAfter, home } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { searchInto } from './search.ts'
  import SearchOutcome from './SearchOutcome.svelte'

  const form = new Form()
  const outcome = draft({ search: null as SearchResult | null })
  const done = $derived(outcome.search !== null)
  const search = () => searchInto(outcome)

  onMount(() => void (done || form.run(search)))
</script>

<Screen
  title="Search for accounts"
  {form}
  action={done ? 'Done' : form.error ? 'Search again' : undefined}
  onsubmit={done ? home : search}
>
  {#if outcome.search}
    <SearchOutcome result={outcome.search} {form} />
    <Button onclick={() => goAfter([], 'accounts')}>Show the accounts</Button>
  {:else if form.busy}
    <p class="muted">Twofold tries every kind of account that your phrase can have. This can take a few minutes.</p>
    <Progress message="accounts.discover" label="Searching…" />
  {/if}
</Screen>
