<!-- Test coins for the fee address. It shows only on a local development chain. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let look: Pick<ComponentProps<typeof Button>, 'variant' | 'small' | 'wide'> = $props()
  const task = new Task()

  async function take() {
    await ask('accounts.faucet', { accountId: wallet.account.id })
    await wallet.refreshOverview()
  }
</script>

{#if wallet.overview?.faucet}
  <Button {...look} busy={task.busy} onclick={() => task.run(take)}>Get test {wallet.coin}</Button>
  {#if task.error}<p class="error-text" role="alert">{task.error}</p>{/if}
{/if}
