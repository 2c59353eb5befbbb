<script lang="ts">
  import type { Token } from '../../../background/api/views.ts'
  import Amount from '../../ui/Amount.svelte'
  import Money from '../../ui/Money.svelte'
  import { prices } from '../../ui/prices.svelte.ts'
  import AssetMark from '../parts/AssetMark.svelte'
  import Item from '../parts/Item.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  /** Without a token it is the network's own coin. `balance` is null if the token does not answer. */
  let { token, balance }: { token?: Token; balance: bigint | null } = $props()

  const symbol = $derived(token?.symbol ?? wallet.coin)
  const title = $derived(token?.name || (!token && symbol === 'ETH' ? 'Ether' : symbol))
  const isPriced = $derived(balance !== null && prices.of(wallet.network.chainId, token?.address ?? null) !== null)
</script>

{#snippet amount()}<Amount value={balance ?? 0n} decimals={token?.decimals} {symbol} glance />{/snippet}

<Item {title} children={isPriced ? amount : undefined} onclick={() => go('send', { token: token?.address })}>
  {#snippet picture()}<AssetMark {symbol} address={token?.address} />{/snippet}
  {#snippet value()}
    {#if balance === null}
      <span class="muted">No answer</span>
    {:else}
      <strong>
        {#if isPriced}<Money value={balance} token={token?.address} />{:else}{@render amount()}{/if}
      </strong>
    {/if}
  {/snippet}
</Item>

<style>
  strong {
    font-weight: 600;
  }
</style>
