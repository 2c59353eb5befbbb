<!-- What a simulation says that someone pays and gets. -->
<script lang="ts">
  import type { BalanceChange } from '../../background/api/views.ts'
  import Address from '../ui/Address.svelte'
  import Money from '../ui/Money.svelte'
  import AssetAmount from './AssetAmount.svelte'

  let { changes, pays, gets }: { changes: BalanceChange[]; pays: string; gets: string } = $props()
</script>

{#each changes as { asset, amount, tokenId }, i (i)}
  <div>
    <p class="row spread">
      <span class="muted small">{amount < 0n ? pays : gets}</span>
      <strong class={['change', amount > 0n && 'gain']}>
        {amount < 0n ? '−' : '+'}<AssetAmount {asset} amount={amount < 0n ? -amount : amount} {tokenId} />
      </strong>
    </p>
    {#if tokenId === undefined}
      <p class="muted small worth"><Money value={amount < 0n ? -amount : amount} token={asset?.contract} /></p>
    {/if}
    {#if asset}<p class="muted small">Token <Address value={asset.contract} /></p>{/if}
  </div>
{/each}

<style>
  .change {
    margin-left: auto;
    font-size: 1.05rem;
    overflow-wrap: anywhere;
  }
  .worth {
    text-align: right;
  }
  .gain {
    color: var(--success);
  }
</style>
