<!-- Every recovery under way, whichever account and network are selected. -->
<script lang="ts" module>
  const LOOK_EVERY_MS = 60_000
  let lookedAt = 0
</script>

<script lang="ts">
  import { untrack } from 'svelte'
  import type { RecoveryAlert, RecoveryAlerts } from '../../../background/api/views.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { timeLeft } from '../recovery/delay.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  const looking = new Task()
  const opening = new Task()
  let found = $state.raw<RecoveryAlerts>({ alerts: [], unreachable: [] })
  const alerts = $derived(found.alerts.toSorted((a, b) => +a.isOwn - +b.isOwn || a.readyAt - b.readyAt))

  const networkName = (id: number) => wallet.state.networks.find(({ chainId }) => chainId === id)?.name ?? `chain ${id}`
  const accountName = (accountId: string) => wallet.state.accounts.find(({ id }) => id === accountId)?.name ?? ''

  /** What a network said last may be old, so against a stranger this computer's clock counts too. */
  const secondsOf = ({ isOwn, secondsLeft, readyAt }: RecoveryAlert) =>
    isOwn ? secondsLeft : Math.min(secondsLeft, (readyAt - wallet.now) / 1000)

  function lookAfresh() {
    lookedAt = Date.now()
    return looking.run(async () => (found = await ask('recovery.alerts', { afresh: true })))
  }

  async function read() {
    found = await ask('recovery.alerts', {}).catch(() => found)
    if (!document.hidden && Date.now() - lookedAt > LOOK_EVERY_MS) await lookAfresh()
  }

  async function open({ accountId, chainId, isOwn }: RecoveryAlert) {
    await ask('accounts.select', { accountId })
    await ask('networks.select', { chainId })
    await wallet.refresh()
    await (isOwn ? go('recovery') : go('review', { intent: { kind: 'stopRecovery' } }))
  }

  // Each overview updates what the background knows. The tick keeps this going when the selected network is down.
  const tick = $derived(Math.floor(wallet.now / LOOK_EVERY_MS))
  $effect(() => {
    void [wallet.overview, tick]
    void untrack(read)
  })
</script>

{#each alerts as alert (`${alert.accountId}/${alert.chainId}`)}
  {const seconds = $derived(secondsOf(alert))}
  {#snippet where()}
    “<Untrusted text={accountName(alert.accountId)} limit={40} />” on
    <Untrusted text={networkName(alert.chainId)} limit={40} />
  {/snippet}
  {#if alert.isOwn}
    <Notice tone={seconds > 0 ? 'info' : 'success'} title="Your recovery {seconds > 0 ? 'is under way' : 'is ready'}">
      You can finish it for {@render where()}
      {seconds > 0 ? `in ${timeLeft(seconds)}` : 'now'}.
      {#snippet actions()}
        <Button small onclick={() => opening.run(() => open(alert))}>{seconds > 0 ? 'Show it' : 'Finish it'}</Button>
      {/snippet}
    </Notice>
  {:else}
    <Notice tone="danger" title="Someone is using your recovery sheet">
      <!-- The time ticks, and a screen reader must not say it again and again. -->
      <span aria-live="off">
        They can take {@render where()}
        <strong>{seconds > 0 ? `in ${timeLeft(seconds)}` : 'at any moment'}</strong>, unless you stop them.
      </span>
      {#snippet actions()}
        <Button small variant="primary" onclick={() => opening.run(() => open(alert))}>Stop the recovery</Button>
      {/snippet}
    </Notice>
  {/if}
{/each}
{#if opening.error}<Notice tone="danger"><Untrusted text={opening.error} /></Notice>{/if}
{#if found.unreachable.length > 0}
  <Notice tone="warning">
    Twofold could not ask <Untrusted text={found.unreachable.map(networkName).join(', ')} /> whether someone is using your
    recovery sheet there.
    {#snippet actions()}<Button small busy={looking.busy} onclick={lookAfresh}>Ask again</Button>{/snippet}
  </Notice>
{/if}
