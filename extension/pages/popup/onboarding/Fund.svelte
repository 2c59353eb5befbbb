<script lang="ts">
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Faucet from '../parts/Faucet.svelte'
  import FeeAddressCard from '../parts/FeeAddressCard.svelte'
  import Stale from '../parts/Stale.svelte'
  import { go, goAfter, home } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const funded = $derived(Boolean(wallet.overview?.feeBalance))
</script>

<Screen title="Fund the fee address" first>
  <Stale />
  {#if funded}
    <Notice tone="success">
      The fee address has {wallet.coin}. Now deposit what you want protected into your account.
    </Notice>
  {:else}
    <p class="muted">
      Your account holds your funds, and this ordinary address pays its gas.
      {wallet.overview?.faucet
        ? `On this local chain, test ${wallet.coin} is free.`
        : `Send it a little ${wallet.coin} first.`}
    </p>
  {/if}
  {#if wallet.overview}
    <FeeAddressCard address={wallet.overview.feeAddress} balance={wallet.overview.feeBalance} />
  {:else if !wallet.staleBecause}
    <Spinner label="Asking the node…" />
  {/if}
  <Button variant="ghost" small onclick={() => go('guardedAccount')}>Use a passkey or a recovery sheet</Button>
  {#snippet footer()}
    {#if funded}
      <Button variant="primary" wide onclick={() => goAfter([], 'deposit')}>Deposit</Button>
    {:else}
      <Faucet variant="primary" wide />
    {/if}
    <div class="row spread">
      <Button variant="ghost" small onclick={() => goAfter([], 'moveIn')}>Move in from another wallet</Button>
      <Button variant="ghost" small onclick={home}>Later</Button>
    </div>
  {/snippet}
</Screen>
