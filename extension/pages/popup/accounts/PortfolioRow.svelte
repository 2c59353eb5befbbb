<!-- What one account holds on one network. -->
<script lang="ts">
  import type { Network } from '../../../background/api/views.ts'
  import Amount from '../../ui/Amount.svelte'
  import { formatMoney } from '../../ui/money.ts'
  import type { Worth } from '../../ui/prices.svelte.ts'
  import Item from '../parts/Item.svelte'
  import { byWorth, type Held } from '../parts/worth.ts'

  interface Props {
    network: Network
    held: Held
    worth: Worth | null
    onclick: () => unknown
  }

  let { network, held, worth, onclick }: Props = $props()

  const SHOWN = 3
  const assets = $derived([
    ...(held.balance > 0n ? [{ value: held.balance, decimals: 18, symbol: network.coin }] : []),
    ...byWorth(network.chainId, held.tokens).map(({ token, balance }) => ({
      value: balance ?? 0n,
      decimals: token.decimals,
      symbol: token.symbol,
    })),
  ])
</script>

<Item icon="globe" tone="neutral" title={network.name} {onclick}>
  {#each assets.slice(0, SHOWN) as asset, i (i)}{i > 0 ? ' · ' : ''}<Amount {...asset} glance />{/each}
  {#if assets.length > SHOWN}and {assets.length - SHOWN} more{/if}
  {#snippet value()}
    {#if worth}<strong>{formatMoney(worth.usd)}</strong>{:else}<span class="muted small">No price</span>{/if}
  {/snippet}
</Item>
