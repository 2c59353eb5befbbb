<!-- The next transaction of a recovery, and how to pay for it. A network without the contracts is set up first. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import type { Intent, Preview } from '../../../background/api/views.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import NoticeCard from '../../ui/payment/NoticeCard.svelte'
  import FeeAmount from '../../ui/payment/FeeAmount.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Remedies from '../parts/Remedies.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import GasHelp from './GasHelp.svelte'

  let { kind, action }: { kind: 'startRecovery' | 'finishRecovery'; action: string } = $props()

  const reading = new Task()
  let step = $state.raw<{ intent: Intent; preview: Preview }>()
  const figures = $derived(`${wallet.overview?.feeBalance}/${wallet.overview?.contracts}`)

  async function stepOf(intent: Intent) {
    return { intent, preview: await ask('outbox.preview', { accountId: wallet.account.id, intent }) }
  }

  async function read() {
    const before = figures
    const ran = await reading.run(async () => {
      const own = await stepOf({ kind })
      const { blocker } = own.preview
      step = blocker?.code === 'contracts' ? await stepOf({ kind: 'setUpNetwork', algorithm: blocker.algorithm }) : own
    })
    if (ran && figures !== before) await read()
  }

  $effect(() => void (figures && untrack(read)))
</script>

{#if reading.error}
  <Notice tone="danger">
    <Untrusted text={reading.error} lines />
    {#snippet actions()}<Button small onclick={read}>Try again</Button>{/snippet}
  </Notice>
{:else if step}
  {const { blocker, fee } = $derived(step.preview)}
  {const setsUp = $derived(step.intent.kind === 'setUpNetwork')}
  {#if setsUp}
    <Notice>Nobody has put Twofold's contracts on this network yet. That comes first, and is paid for once.</Notice>
  {/if}
  {#if blocker?.code === 'fee' && fee}
    <Notice tone="warning" title="First, pay for the gas">
      The network charges up to <FeeAmount value={fee.maximum} /> for this step, and the account cannot pay it. Later steps
      need gas too, so send about <strong><FeeAmount value={2n * fee.maximum} /></strong> on
      <Untrusted text={wallet.network.name} limit={64} /> to the address below, from an exchange or another wallet. What is
      left stays yours.
    </Notice>
    <GasHelp />
  {:else if blocker}
    <NoticeCard notice={blocker} blocks>
      {#snippet remedies({ code })}<Remedies {code} />{/snippet}
    </NoticeCard>
  {:else}
    <Button variant="primary" wide onclick={() => go('review', { intent: step!.intent })}>
      {setsUp ? 'Set up this network' : action}
    </Button>
  {/if}
{:else}
  <Spinner label="Working out the fee…" />
{/if}
