<!-- The second yes for a fee above the network's ceiling. It holds for one review: a new one has another fee. -->
<script lang="ts">
  import type { Preview } from '../../../background/api/views.ts'
  import Checkbox from '../Checkbox.svelte'
  import FeeAmount from './FeeAmount.svelte'
  import { hasHighFee, repaymentOf } from './repayment.ts'

  /** `accepted` is the id of the review whose fee the user has accepted. */
  let { preview, accepted = $bindable() }: { preview: Preview; accepted: string | null } = $props()
</script>

{#if hasHighFee(preview)}
  <Checkbox bind:checked={() => accepted === preview.id, (checked) => (accepted = checked ? preview.id : null)}>
    I accept the high fee of <FeeAmount value={preview.fee?.expected ?? repaymentOf(preview)?.amount ?? 0n} />
  </Checkbox>
{/if}
