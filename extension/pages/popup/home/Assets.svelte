<script lang="ts">
  import type { Overview } from '../../../background/api/views.ts'
  import Amount from '../../ui/Amount.svelte'
  import Button from '../../ui/Button.svelte'
  import AssetMark from '../parts/AssetMark.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { overview }: { overview: Overview } = $props()

  /** With more than these, the activity would be out of sight. */
  const FIRST_TOKENS = 2

  let showsAll = $state(false)
  const tokens = $derived(overview.tokens.toSorted((a, b) => +(a.balance === 0n) - +(b.balance === 0n)))
  // The button for the rest takes a row's room, so it never stands for only one.
  const folds = $derived(tokens.length > FIRST_TOKENS + 1)
</script>

<List title="Assets">
  {#snippet aside()}<Button variant="ghost" small onclick={() => go('tokens')}>Manage</Button>{/snippet}
  <Item title={wallet.coin === 'ETH' ? 'Ether' : wallet.coin} onclick={() => go('send')}>
    {#snippet picture()}<AssetMark symbol={wallet.coin} />{/snippet}
    {#snippet value()}<strong><Amount value={overview.balance} glance /></strong>{/snippet}
  </Item>
  {#each folds && !showsAll ? tokens.slice(0, FIRST_TOKENS) : tokens as { token, balance } (token.address)}
    <Item title={token.name || token.symbol} onclick={() => go('send', { token: token.address })}>
      {#snippet picture()}<AssetMark symbol={token.symbol} address={token.address} />{/snippet}
      {#snippet value()}
        {#if balance === null}
          <span class="muted">No answer</span>
        {:else}
          <strong><Amount value={balance} decimals={token.decimals} symbol={token.symbol} glance /></strong>
        {/if}
      {/snippet}
    </Item>
  {/each}
  {#if folds}
    <li>
      <Button variant="ghost" small wide aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
        {showsAll ? 'Show fewer' : `Show ${tokens.length - FIRST_TOKENS} more`}
      </Button>
    </li>
  {/if}
</List>

<style>
  strong {
    font-weight: 600;
  }
  li {
    padding: 3px;
    border-top: 1px solid var(--border);
  }
</style>
