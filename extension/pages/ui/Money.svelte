<!-- What an amount is worth in US dollars, or nothing if it has no price. The price's age is in the tooltip. -->
<script lang="ts">
  import { useChain } from './chain.ts'
  import { age } from './format.ts'
  import { formatMoney } from './money.ts'
  import { prices } from './prices.svelte.ts'

  interface Props {
    /** In the asset's smallest unit. */
    value: bigint
    /** The token's address. By default, the network's own coin. */
    token?: string | null
    /** By default, the one that `provideChain` has named. */
    chainId?: number
    /** Text that is shown only with the figure. */
    before?: string
    after?: string
  }

  let { value, token = null, chainId, before = '', after = '' }: Props = $props()
  const chain = useChain()
  const worth = $derived(prices.worth(chainId ?? chain(), token, value))
</script>

{#if worth}
  <span title="By a price set {age(worth.updatedAt, prices.now)}">{before}{formatMoney(worth.usd)}{after}</span>
{/if}

<style>
  span {
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
</style>
