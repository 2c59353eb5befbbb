<script lang="ts">
  import type { Review } from '../../background/api/views.ts'
  import Card from '../ui/Card.svelte'
  import Untrusted from '../ui/Untrusted.svelte'
  import FieldList from './FieldList.svelte'
  import Rights from './Rights.svelte'
  import SafeTransaction from './SafeTransaction.svelte'
  import Signer from './Signer.svelte'

  let { review }: { review: Extract<Review, { kind: 'typedData' }> } = $props()
</script>

{#snippet fields()}
  <Card>
    <h2><Untrusted text={review.primaryType} limit={100} /></h2>
    <FieldList fields={review.message} />
  </Card>
  {#if review.domain.length > 0}<Card title="Signed for"><FieldList fields={review.domain} /></Card>{/if}
{/snippet}

{#if review.safe}
  <SafeTransaction safe={review.safe} />
  <p class="muted small">Signing costs nothing. Once enough owners have signed, anyone can have the Safe do this.</p>
  <details>
    <summary class="small">All signed fields</summary>
    <div class="stack">{@render fields()}</div>
  </details>
{:else}
  <Rights rights={review.rights} />
  <p class="muted">
    Signing costs nothing, but a contract may act on this signature later. These are all the signed fields.
  </p>
  {@render fields()}
{/if}
<Signer signer={review.signer} />
