<script lang="ts">
  import type { Review } from '../../background/api/views.ts'
  import Card from '../ui/Card.svelte'
  import Untrusted from '../ui/Untrusted.svelte'
  import Signer from './Signer.svelte'

  let { review }: { review: Extract<Review, { kind: 'message' }> } = $props()
  const { signIn, text } = $derived(review)
</script>

{#if signIn}
  <p class="muted">This proves to <Untrusted text={signIn.domain} /> that the account is yours. It costs nothing.</p>
{/if}
<Card title={text === null ? 'Message, in hex' : 'Message'}>
  {#if text === ''}
    <p class="muted">The message is empty.</p>
  {:else}
    <p class={['text', text === null && 'mono small']}><Untrusted text={text ?? review.bytes} lines /></p>
  {/if}
</Card>
<Signer signer={review.signer} />

<style>
  .text {
    overflow-wrap: anywhere;
  }
</style>
