<script lang="ts">
  import { onMount } from 'svelte'
  import type { HistoryPage } from '../../background/views/history.ts'
  import Amount from '../../ui/Amount.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import { saveFile } from '../../ui/save-file.ts'
  import { Task } from '../../ui/task.svelte.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import List from '../parts/List.svelte'
  import { knownNames } from '../parts/names.svelte.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { draft } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import EntryItem from './EntryItem.svelte'
  import HistoryItem from './HistoryItem.svelte'

  const { id: accountId, address } = wallet.account
  const form = new Form()
  const syncing = new Task()
  const nameOf = knownNames()
  /** The `before` of each page that was turned. One page at a time keeps a long history light. */
  const place = draft({ scope: wallet.scope, cursors: [] as string[] })
  if (place.scope !== wallet.scope) Object.assign(place, { scope: wallet.scope, cursors: [] })
  let page = $state.raw<HistoryPage>()
  let status = $state.raw<Omit<HistoryPage, 'rows' | 'next'>>()
  let open = true

  const problem = $derived(syncing.error || (!syncing.busy && status?.problem))
  const unpaid = $derived(wallet.entries?.filter(({ state }) => state !== 'done') ?? [])

  async function turnTo(cursors: string[]) {
    status = page = await ask('history.page', { accountId, before: cursors.at(-1) })
    place.cursors = cursors
    document.querySelector('main')?.scrollTo(0, 0)
  }

  async function sync() {
    do {
      const first = await ask('history.sync', { accountId })
      status = first
      if (place.cursors.length === 0) page = first
    } while (open && !status.complete && !status.problem)
  }

  async function exportCsv() {
    const name = `twofold-${address?.slice(0, 8)}-${wallet.network.chainId}${status?.complete ? '' : '-incomplete'}.csv`
    saveFile(name, await ask('history.csv', { accountId }), 'text/csv')
  }

  onMount(() => {
    void form.run(() => turnTo(place.cursors)).then(() => syncing.run(sync))
    return () => (open = false)
  })
</script>

<Screen title="History" {form}>
  {#snippet aside()}<Button variant="ghost" small onclick={() => form.run(exportCsv)}>Export CSV</Button>{/snippet}
  {#if problem}
    <Notice tone="warning" title="This history is incomplete">
      <Untrusted text={problem} />
      {#snippet actions()}<Button small onclick={() => syncing.run(sync)}>Try again</Button>{/snippet}
    </Notice>
  {:else if status && !status.complete}
    <label class="stack tight muted small">
      Reading the chain: {Math.floor(status.progress * 100)}%. Until then the list is incomplete.
      <progress value={status.progress}></progress>
    </label>
  {/if}
  {#if status?.unlogged}
    <Notice>
      <strong><Amount value={status.unlogged} /></strong> has arrived that is not listed. Until your first operation creates
      the account's contract, ETH from other wallets leaves no record that the wallet can search.
    </Notice>
  {/if}
  {#if unpaid.length > 0 && place.cursors.length === 0}
    <List title="Under way or not paid">
      {#each unpaid as entry (entry.id)}<EntryItem {entry} />{/each}
    </List>
  {/if}
  {#if page?.rows.length}
    <List title="On the chain">
      {#each page.rows as row (row.id)}<HistoryItem {row} {nameOf} />{/each}
    </List>
  {:else if status?.complete && !status.unlogged && !syncing.busy && !problem}
    <p class="muted empty">Nothing has happened on this network yet.</p>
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
