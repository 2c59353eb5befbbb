<script lang="ts">
  import type { Review } from '../background/views/dapps.ts'
  import Card from '../ui/Card.svelte'
  import Checkbox from '../ui/Checkbox.svelte'
  import Notice from '../ui/Notice.svelte'
  import Untrusted from '../ui/Untrusted.svelte'
  import Origin from './Origin.svelte'
  import Signer from './Signer.svelte'

  interface Props {
    review: Extract<Review, { kind: 'message' }>
    origin: string
    acceptsForeign: boolean
  }

  let { review, origin, acceptsForeign = $bindable() }: Props = $props()
  const { signIn, text } = $derived(review)
</script>

{#if signIn?.foreign}
  <Notice tone="danger" title="This sign-in is for another site">
    It is for <strong><Untrusted text={signIn.domain} /></strong>, but the site that asks is <Origin {origin} />. With
    your signature, it could act as you there.
  </Notice>
  <Checkbox bind:checked={acceptsForeign}>I trust this site to sign in as me elsewhere</Checkbox>
{:else if signIn}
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
