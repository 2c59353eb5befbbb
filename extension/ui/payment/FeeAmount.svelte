<!-- A fee that is still to be paid: easy to read, and never less than it is. The exact figure is in the tooltip. -->
<script lang="ts">
  import { formatAmount } from '../../input/amount.ts'
  import Amount from '../Amount.svelte'
  import { roundUp } from '../format.ts'

  let { value }: { value: bigint } = $props()
</script>

<span title="{formatAmount(value)} ETH"><Amount value={roundUp(value)} /></span>
