<!-- What an owner is asked to sign: a row, the cancellation of one, or a site's message. -->
<script lang="ts">
  import type { OwnerAskView } from '../../background/api/views.ts'
  import { ask } from '../ui/background.ts'
  import { errorText } from '../ui/format.ts'
  import Notice from '../ui/Notice.svelte'
  import Origin from '../ui/Origin.svelte'
  import SummaryCard from '../ui/payment/SummaryCard.svelte'
  import Spinner from '../ui/Spinner.svelte'
  import Untrusted from '../ui/Untrusted.svelte'
  import Message from './Message.svelte'
  import TypedData from './TypedData.svelte'

  let { waiting }: { waiting: OwnerAskView } = $props()
  const { subject, summary, origin, title } = $derived(waiting)
</script>

{#if subject.kind === 'request'}
  <h2><Untrusted text={title} /></h2>
  {#await ask('dapps.review', { id: subject.id })}
    <Spinner label="Reading the request…" />
  {:then review}
    {#if review.kind === 'message'}<Message {review} />{:else if review.kind === 'typedData'}<TypedData {review} />{/if}
  {:catch error}
    <Notice tone="danger"><Untrusted text={errorText(error)} /></Notice>
  {/await}
{:else}
  {#if subject.kind === 'review'}
    <h2>Cancel this</h2>
    <p class="muted small">
      You sign an empty operation in its place. Until that is mined, this can still be executed.
    </p>
  {/if}
  {#if origin}<p class="small">Asked by <Origin {origin} /></p>{/if}
  {#if summary}<SummaryCard {summary} />{/if}
{/if}
