<!-- An amount: exact unless `short`, or shorter still with `glance`. The symbol may come from a stranger's token. -->
<script lang="ts">
  import { formatAmount, formatAmountShort } from '../../core/input/amount.ts'
  import { useCoin } from './coin.ts'
  import { amountAtAGlance } from './glance.ts'
  import Untrusted from './Untrusted.svelte'

  interface Props {
    value: bigint
    decimals?: number
    /** By default, the network's own coin. */
    symbol?: string
    short?: boolean
    glance?: boolean
  }

  let { value, decimals = 18, symbol, short, glance }: Props = $props()
  const coin = useCoin()
  const exact = $derived(formatAmount(value, decimals))
</script>

<span title={short || glance ? exact : undefined}>
  {glance ? amountAtAGlance(value, decimals) : short ? formatAmountShort(value, decimals) : exact}
  <Untrusted text={symbol ?? coin()} limit={24} />
</span>

<style>
  span {
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
</style>
