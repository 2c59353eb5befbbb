<!-- A fee that is still to be paid: easy to read, and never less than it is. The exact figure is in the tooltip. -->
<script lang="ts">
  import { formatAmount } from '../../../core/input/amount.ts'
  import Amount from '../Amount.svelte'
  import { useCoin } from '../coin.ts'
  import { roundUp } from '../format.ts'

  let { value }: { value: bigint } = $props()
  const coin = useCoin()
</script>

<span title="{formatAmount(value)} {coin()}"><Amount value={roundUp(value)} /></span>
