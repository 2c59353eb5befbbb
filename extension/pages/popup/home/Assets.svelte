<script lang="ts">
  import type { Overview } from '../../../background/api/views.ts'
  import Button from '../../ui/Button.svelte'
  import List from '../parts/List.svelte'
  import { byWorth } from '../parts/worth.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import AssetItem from './AssetItem.svelte'

  let { overview }: { overview: Overview } = $props()

  /** With more than these, the activity would be out of sight. */
  const FIRST_TOKENS = 2

  let showsAll = $state(false)
  const tokens = $derived(byWorth(wallet.network.chainId, overview.tokens))
  // The button for the rest takes a row's room, so it never stands for only one.
  const folds = $derived(tokens.length > FIRST_TOKENS + 1)
</script>

<List title="Assets">
  {#snippet aside()}<Button variant="ghost" small onclick={() => go('tokens')}>Manage</Button>{/snippet}
  <AssetItem balance={overview.balance} />
  {#each folds && !showsAll ? tokens.slice(0, FIRST_TOKENS) : tokens as { token, balance } (token.address)}
    <AssetItem {token} {balance} />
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
  li {
    padding: 3px;
    border-top: 1px solid var(--border);
  }
</style>
