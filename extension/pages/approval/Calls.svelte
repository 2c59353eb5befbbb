<!-- What a transaction or a batch gives away, what it moves, and each call in it. -->
<script lang="ts">
  import type { Review } from '../../background/api/views.ts'
  import Card from '../ui/Card.svelte'
  import CallCards from './CallCards.svelte'
  import ChangeRows from './ChangeRows.svelte'
  import Rights from './Rights.svelte'
  import SafeTransaction from './SafeTransaction.svelte'
  import Signer from './Signer.svelte'

  let { review }: { review: Extract<Review, { kind: 'calls' }> } = $props()
  const { calls, changes } = $derived(review)
  const signing = $derived(review.preview.steps[0]?.signing)
</script>

<Rights rights={review.rights} />
{#if changes}
  <Card title="Balance changes">
    <ChangeRows {changes} pays="You pay" gets="You get" />
    {#if changes.length === 0}<p>Nothing {signing ? 'but the fee ' : ''}leaves or enters the account now.</p>{/if}
    <p class="muted small">From a simulation{signing ? ', without the fee' : ''}. The real outcome can differ.</p>
  </Card>
{/if}
{#if calls.length > 1}<p class="muted small">
    The calls run in this order under one signature: all of them, or none.
  </p>{/if}
<CallCards {calls}>
  {#snippet after({ safe })}{#if safe}<SafeTransaction {safe} />{/if}{/snippet}
</CallCards>
<Signer signer={review.signer} {signing} />
