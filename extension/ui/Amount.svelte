<!-- An amount: exact unless `short`. The symbol may come from a stranger's token. -->
<script lang="ts">
  import { formatAmount, formatAmountShort } from '../input/amount.ts'
  import Untrusted from './Untrusted.svelte'

  interface Props {
    value: bigint
    decimals?: number
    symbol?: string
    short?: boolean
  }

  let { value, decimals = 18, symbol = 'ETH', short }: Props = $props()
  const exact = $derived(formatAmount(value, decimals))
</script>

<span title={short ? exact : undefined}>
  {short ? formatAmountShort(value, decimals) : exact}
  <Untrusted text={symbol} limit={24} />
</span>

<style>
  span {
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
</style>
