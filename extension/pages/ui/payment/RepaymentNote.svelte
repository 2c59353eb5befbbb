<!-- Who bears the fee in the end, for an account of version 2. -->
<script lang="ts">
  import type { Preview } from '../../../background/api/views.ts'
  import { useCoin } from '../coin.ts'
  import Amount from '../Amount.svelte'
  import Untrusted from '../Untrusted.svelte'
  import FeeAmount from './FeeAmount.svelte'
  import { repaymentOf } from './repayment.ts'

  let { preview }: { preview: Preview } = $props()
  const repayment = $derived(repaymentOf(preview))
  const coin = useCoin()
</script>

{#if repayment}
  <p class="muted small">
    {#if repayment.covers === 'none'}
      The account has no <Untrusted text={coin()} limit={24} /> left to repay
      {preview.fee ? 'that address' : 'whoever submits it'}.
    {:else if !preview.fee}
      The account repays <FeeAmount value={repayment.amount} /> to whoever submits it.
    {:else if repayment.covers === 'part'}
      The account repays that address only <Amount value={repayment.amount} short /> of the fee.
    {:else}
      The account repays that address the expected fee, so you pay it once.
    {/if}
  </p>
{/if}
