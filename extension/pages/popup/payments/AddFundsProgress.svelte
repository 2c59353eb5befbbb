<!-- The rows of a confirmed Add funds, until they have ended. -->
<script lang="ts">
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Icon from '../../ui/Icon.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Payment from '../../ui/payment/Payment.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { back, go, goAfter, navigation } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { isUnderWay, wallet } from '../shell/wallet.svelte.ts'

  let { ids, onagain }: { ids: string[]; onagain: () => void } = $props()

  const form = new Form()
  const rows = $derived(ids.flatMap((id) => wallet.entries?.find((entry) => entry.id === id) ?? []))
  const current = $derived(rows.find(({ state }) => state !== 'done'))
  const isDone = $derived(rows.length === ids.length && !current)
  const hasStopped = $derived(current !== undefined && !isUnderWay(current))
  const added = $derived(rows.flatMap(({ summary }) => summary.payments))
  /** A payment's review may have sent the user here, and is then still there to go back to. */
  const isErrand = navigation.stack.length > 1

  // Rows that were tried again or dismissed on another screen are no longer this one's to follow.
  $effect(() => void (wallet.entries && rows.length < ids.length && onagain()))

  /** The new review plans all that is still missing, so the steps that were never signed are dropped. */
  async function reviewAgain() {
    for (const { id, state } of rows.toReversed()) if (state === 'unsent') await ask('outbox.discard', { entryId: id })
    await wallet.refreshEntries()
    onagain()
  }

  const main = $derived.by(() => {
    if (isDone) return isErrand ? { action: 'Continue', run: back } : { action: 'Send', run: () => goAfter([], 'send') }
    const hasEnded = hasStopped && rows.every((row) => !isUnderWay(row) && row.state !== 'executable')
    return hasEnded ? { action: 'Review it again', run: reviewAgain } : undefined
  })
</script>

<Screen title={isDone ? 'Funds added' : 'Adding funds'} {form} action={main?.action} onsubmit={() => main?.run()}>
  {#if wallet.entriesProblem}<Notice tone="warning">This may be out of date. {wallet.entriesProblem}</Notice>{/if}
  <div class="state stack">
    {#if isDone}
      <span class="mark"><Icon name="check" size={32} /></span>
      <div role="status">
        {#each added as payment, i (i)}<p class="sum"><Payment {payment} short /></p>{/each}
        <p class="muted"><Untrusted text={wallet.account.name} limit={40} /> is ready to pay.</p>
      </div>
    {:else if current && hasStopped}
      <Notice tone="danger" title="It has stopped">
        <Untrusted text={current.status} /> What has not gone in is still yours, on the address that you sent it to.
      </Notice>
    {:else if current}
      {const step = $derived(rows.length > 1 ? `, step ${rows.indexOf(current) + 1} of ${rows.length}` : '')}
      <Spinner label="{current.summary.payments.length > 0 ? 'Moving it into your account' : 'Setting up'}{step}…" />
      <p class="muted small"><Untrusted text={current.status} /></p>
      <p class="muted small">You can close this. It goes on while the wallet is unlocked.</p>
    {/if}
    <Button variant="ghost" small onclick={() => go('result', { ids: ids.join(' ') })}>Details</Button>
  </div>
  {#snippet footer()}
    {#if !isErrand}<Button wide onclick={back}>Close</Button>{/if}
  {/snippet}
</Screen>

<style>
  .state {
    align-items: center;
    justify-items: center;
    margin: auto 0;
  }
  .state p {
    text-align: center;
  }
  .mark {
    display: grid;
    place-items: center;
    width: 64px;
    height: 64px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
  .sum {
    font-size: 1.75rem;
    font-weight: 680;
    letter-spacing: -0.02em;
  }
</style>
