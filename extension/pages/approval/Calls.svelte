<!-- What a transaction or a batch gives away, what it moves, and each call in it. -->
<script lang="ts">
  import type { Review } from '../../background/api/views.ts'
  import Address from '../ui/Address.svelte'
  import Amount from '../ui/Amount.svelte'
  import Card from '../ui/Card.svelte'
  import { counted } from '../ui/format.ts'
  import Untrusted from '../ui/Untrusted.svelte'
  import AssetAmount from './AssetAmount.svelte'
  import FieldList from './FieldList.svelte'
  import Rights from './Rights.svelte'
  import Signer from './Signer.svelte'

  let { review }: { review: Extract<Review, { kind: 'calls' }> } = $props()
  const { calls, changes } = $derived(review)
  const signing = $derived(review.preview.steps[0]?.signing)
</script>

<Rights rights={review.rights} />
{#if changes}
  <Card title="Balance changes">
    {#each changes as { asset, amount, tokenId }, i (i)}
      <div>
        <p class="row spread">
          <span class="muted small">{amount < 0n ? 'You pay' : 'You get'}</span>
          <strong class={['change', amount > 0n && 'gain']}>
            {amount < 0n ? '−' : '+'}<AssetAmount {asset} amount={amount < 0n ? -amount : amount} {tokenId} />
          </strong>
        </p>
        {#if asset}<p class="muted small">Token <Address value={asset.contract} /></p>{/if}
      </div>
    {:else}
      <p>Nothing {signing ? 'but the fee ' : ''}leaves or enters the account now.</p>
    {/each}
    <p class="muted small">From a simulation{signing ? ', without the fee' : ''}. The real outcome can differ.</p>
  </Card>
{/if}
{#if calls.length > 1}<p class="muted small">
    The calls run in this order under one signature: all of them, or none.
  </p>{/if}
{#each calls as { to, value, data, title, fields }, i (i)}
  <Card>
    <h2>{calls.length > 1 ? `${i + 1}. ` : ''}<Untrusted text={title} /></h2>
    {#if value > 0n}<p>Sends <strong><Amount {value} /></strong></p>{/if}
    <FieldList fields={[{ name: data === '0x' ? 'Recipient' : 'Contract', value: to }, ...fields]} />
    {#if data !== '0x'}
      <details>
        <summary class="small">Raw data, {counted(data.length / 2 - 1, 'byte')}</summary>
        <p class="raw mono small">{data}</p>
      </details>
    {/if}
  </Card>
{/each}
<Signer signer={review.signer} {signing} />

<style>
  h2,
  .raw,
  .change {
    overflow-wrap: anywhere;
  }
  .change {
    margin-left: auto;
    font-size: 1.05rem;
  }
  .gain {
    color: var(--success);
  }
</style>
