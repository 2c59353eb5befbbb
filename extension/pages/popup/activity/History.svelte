<script lang="ts">
  import { onMount } from 'svelte'
  import { SvelteSet } from 'svelte/reactivity'
  import type { HistoryFilter, HistoryPage, HistoryRow } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import { ask } from '../../ui/background.ts'
  import Badge from '../../ui/Badge.svelte'
  import Button from '../../ui/Button.svelte'
  import { errorText } from '../../ui/format.ts'
  import { dayOf } from '../../ui/glance.ts'
  import { saveFile } from '../../ui/save-file.ts'
  import Select from '../../ui/Select.svelte'
  import List from '../parts/List.svelte'
  import { knownNames } from '../parts/names.svelte.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { draft } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { knownDoubts } from './doubts.svelte.ts'
  import EntryItem from './EntryItem.svelte'
  import HistoryItem from './HistoryItem.svelte'
  import HistoryStatus from './HistoryStatus.svelte'

  /** The pause between two looks at the chain, once there is nothing left to read. */
  const WATCH_MS = 4000
  const FILTERS: { value: HistoryFilter; label: string }[] = [
    { value: 'usual', label: 'All, with few unknown tokens' },
    { value: 'own', label: 'Only what this account signed' },
    { value: 'all', label: 'Everything' },
  ]

  let { watched }: ScreenProps['history'] = $props()

  // svelte-ignore state_referenced_locally
  const { id: accountId, address } = watched ? { id: watched, address: watched } : wallet.account
  const entries = $derived((!watched && wallet.entries) || [])
  const form = new Form()
  const nameOf = knownNames()
  const doubtOf = knownDoubts()
  /** The `before` of each page that was turned. One page at a time keeps a long history light. */
  const place = draft({ scope: wallet.scope, cursors: [] as string[], filter: 'usual' as HistoryFilter })
  if (place.scope !== wallet.scope) Object.assign(place, { scope: wallet.scope, cursors: [] })
  let page = $state.raw<HistoryPage>()
  let status = $state.raw<HistoryPage>()
  let problem = $state<string | null>(null)
  let retrying = $state(false)
  let open = true
  let wake = () => {}

  const dayOfRow = ({ time }: HistoryRow) => dayOf(time * 1000, wallet.now)

  const followed = new SvelteSet<string>()
  // A payment that is done stays here until its row from the chain takes over.
  const unlisted = $derived(
    entries.filter(({ id, state, hash }) => {
      if (state !== 'done') return true
      return followed.has(id) && !page?.rows.some((row) => row.hash === hash)
    }),
  )
  $effect(() => {
    for (const { id, state } of entries) if (state !== 'done') followed.add(id)
  })

  async function turnTo(cursors: string[], filter = place.filter) {
    page = await ask('history.page', { accountId, before: cursors.at(-1), filter })
    status ??= page
    Object.assign(place, { cursors, filter })
    document.querySelector('main')?.scrollTo(0, 0)
  }

  async function sync() {
    const { filter, cursors } = place
    const again = retrying
    const done = entries.filter(({ state }) => state === 'done')
    try {
      status = await ask('history.sync', { accountId, filter, again })
      problem = status.problem
      const shown = cursors.length ? await ask('history.page', { accountId, before: cursors.at(-1), filter }) : status
      if (place.filter === filter && `${place.cursors}` === `${cursors}`) page = shown
      // A transaction of the fee address may never get a row, so a history that adds up ends the wait too.
      if (status.complete && !status.differences.length) for (const { id } of done) followed.delete(id)
    } catch (error) {
      problem = errorText(error)
    }
    if (again) retrying = false
  }

  /** Reads until the history is complete, and then keeps looking for what is new. */
  async function watch() {
    while (open) {
      if (!document.hidden || !status?.complete) await sync()
      if (retrying || !(problem || status?.complete)) continue
      await new Promise<void>((resolve) => setTimeout((wake = resolve), WATCH_MS))
    }
  }

  function retry() {
    retrying = true
    wake()
  }

  async function exportCsv() {
    const text = await ask('history.csv', { accountId })
    const mark = status?.complete && !problem ? '' : '-incomplete'
    saveFile(`twofold-${address?.slice(0, 8)}-${wallet.network.chainId}${mark}.csv`, text, 'text/csv')
  }

  onMount(() => {
    void form.run(() => turnTo(place.cursors)).then(watch)
    return () => (open = false)
  })
</script>

<Screen title="History" {form}>
  {#snippet aside()}<Button variant="ghost" small onclick={() => form.run(exportCsv)}>Export CSV</Button>{/snippet}
  {#if watched}
    <div class="row small"><Badge icon="eye">Watch only</Badge><Address value={watched} short /></div>
  {/if}
  <HistoryStatus {status} {problem} {retrying} onretry={retry} />
  {#if page && (page.next || page.folded || place.cursors.length > 0 || place.filter !== 'usual')}
    <Select
      label="Show"
      options={FILTERS}
      bind:value={() => place.filter, (filter) => form.run(() => turnTo([], filter))}
      hint={page.folded
        ? `Passed over on this page: ${page.folded} transfers of tokens that you have not added.`
        : undefined}
    />
  {/if}
  {#if unlisted.length > 0 && place.cursors.length === 0}
    <List title={unlisted.every(({ state }) => state === 'done') ? 'Just done' : 'Under way or not paid'}>
      {#each unlisted as entry (entry.id)}<EntryItem {entry} {nameOf} />{/each}
    </List>
  {/if}
  {#if page?.rows.length}
    {#each new Set(page.rows.map(dayOfRow)) as day (day)}
      <List title={day}>
        {#each page.rows.filter((row) => dayOfRow(row) === day) as row (row.id)}<HistoryItem
            {row}
            {nameOf}
            doubt={doubtOf(row)}
          />{/each}
      </List>
    {/each}
  {:else if status?.complete && !status.unlogged && !status.differences.length && place.filter !== 'own'}
    <p class="muted empty">Nothing has happened on this network yet.</p>
  {/if}
  {#if status?.flooded}
    <p class="muted small">
      Tokens that you have not added reported too many transfers to keep them all. Add a token to see each of its own.
    </p>
  {/if}
  {#if page && (page.next || place.cursors.length > 0)}
    <div class="row spread">
      <Button small disabled={!place.cursors.length} onclick={() => form.run(() => turnTo(place.cursors.slice(0, -1)))}>
        Newer
      </Button>
      <span class="muted small">Page {place.cursors.length + 1}</span>
      <Button small disabled={!page.next} onclick={() => form.run(() => turnTo([...place.cursors, page!.next!]))}>
        Older
      </Button>
    </div>
  {/if}
</Screen>

<style>
  .empty {
    margin: auto;
  }
</style>
