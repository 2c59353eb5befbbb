<!-- What a simulation says that someone pays and gets. -->
<script lang="ts">
  import type { BalanceChange } from '../../background/api/views.ts'
  import Address from '../ui/Address.svelte'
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
    {#if asset}<p class="muted small">Token <Address value={asset.contract} /></p>{/if}
  </div>
{/each}

<style>
  .change {
    margin-left: auto;
    font-size: 1.05rem;
    overflow-wrap: anywhere;
  }
  .gain {
    color: var(--success);
  }
</style>
