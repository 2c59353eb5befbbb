<!-- Says how old the figures are, and why, whenever they are not fresh. -->
<script lang="ts">
  import Button from '../../ui/Button.svelte'
  import { age } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  const retry = new Task()
</script>

{#if wallet.staleBecause}
  <Notice tone="warning">
    <!-- The age ticks, and a screen reader must not say it again every second. -->
    <strong aria-live="off">
      {wallet.overview
        ? `These figures were read ${age(wallet.overview.updatedAt, wallet.now)}.`
        : 'The balances are not known.'}
    </strong>
    <Untrusted text={wallet.staleBecause} />
    {#snippet actions()}
      <Button small busy={retry.busy} onclick={() => retry.run(() => wallet.refreshOverview())}>Try again</Button>
      <Button small onclick={() => go('network', { chainId: `${wallet.network.chainId}` })}>Change the node</Button>
    {/snippet}
  </Notice>
{/if}
