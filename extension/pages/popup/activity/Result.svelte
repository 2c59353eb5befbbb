<script lang="ts">
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { knownNames } from '../parts/names.svelte.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { back, goAfter, home } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import EntryDetails from './EntryDetails.svelte'

  let { ids = '' }: ScreenProps['result'] = $props()

  const nameOf = knownNames()
  const entries = $derived(ids.split(' ').flatMap((id) => wallet.entries?.find((entry) => entry.id === id) ?? []))
  const form = new Form()
  /** The wallet's account of version 2 that a move has filled. */
  const successor = $derived.by(() => {
    if (wallet.account.version !== 1 || entries.some(({ state }) => state !== 'done')) return undefined
    const payees = new Set(
      entries.flatMap(({ summary }) => (summary.choice ? summary.payments : [])).map(({ to }) => to),
    )
    return wallet.state.accounts.find(
      ({ version, address }) => version === 2 && payees.size === 1 && payees.has(address!),
    )
  })

  const recovery = $derived(wallet.overview?.choice && wallet.overview.recovery)
  const isSheetExposed = $derived(
    recovery?.wasUsed && !recovery.pending && entries.every(({ state }) => state === 'done'),
  )

  async function switchTo(accountId: string) {
    await ask('accounts.select', { accountId })
    home()
    await wallet.refresh()
  }
</script>

<Screen title="Result" {form} action="Close" onsubmit={back}>
  {#snippet beforeAction()}
    {#if successor}
      <Button wide onclick={() => form.run(() => switchTo(successor.id))}>
        <span>Switch to <Untrusted text={successor.name} limit={24} /></span>
      </Button>
    {/if}
    {#if isSheetExposed}<Button wide onclick={() => goAfter([], 'sheet')}>Replace the recovery sheet</Button>{/if}
  {/snippet}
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
