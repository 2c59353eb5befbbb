<!-- Everything that a user decides on before Confirm. `children` go into the fee card. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Preview } from '../../background/views/payment.ts'
  import type { Notice } from '../../background/views/wallet.ts'
  import Address from '../Address.svelte'
  import Card from '../Card.svelte'
  import Fact from '../Fact.svelte'
  import Facts from '../Facts.svelte'
  import { grouped } from '../format.ts'
  import Untrusted from '../Untrusted.svelte'
  import FeeAmount from './FeeAmount.svelte'
  import NoticeCard from './NoticeCard.svelte'
  import SummaryCard from './SummaryCard.svelte'

  interface Props {
    preview: Preview
    nameOf?: (address: string) => string | undefined
    remedies?: Snippet<[Notice]>
    children?: Snippet
  }

  let { preview, nameOf, remedies, children }: Props = $props()
  const { fee, steps, blocker } = $derived(preview)
</script>

{#if blocker}<NoticeCard notice={blocker} blocks {remedies} />{/if}
{#each preview.warnings as notice, i (i)}<NoticeCard {notice} {remedies} />{/each}
{#each steps as summary, i (i)}
  {#if steps.length > 1}<p class="label muted">Step {i + 1} of {steps.length}</p>{/if}
  <SummaryCard {summary} {nameOf} />
{/each}
<Card>
  <Facts>
    <Fact label="Network"><Untrusted text={preview.network.name} limit={64} /> (chain {preview.network.chainId})</Fact>
    {#if fee}
      <Fact label="Expected fee"><FeeAmount value={fee.expected} /></Fact>
      <Fact label="Fee at most"><FeeAmount value={fee.maximum} /></Fact>
      {#if fee.l1 > 0n}<Fact label="Of which L1 fee"><FeeAmount value={fee.l1} /></Fact>{/if}
      <Fact label="Gas">{grouped(fee.gas)}{fee.type === 'legacy' ? ', at a fixed price' : ''}</Fact>
      <Fact label="Fee paid by" stacked><Address value={fee.payer} /></Fact>
    {:else if !blocker}
      <Fact label="Fee">Paid by whoever submits it</Fact>
    {/if}
  </Facts>
  {#if fee && fee.l1 > 0n}
    <p class="muted small">The network sets the L1 fee itself, so that part can turn out higher.</p>
  {/if}
  {@render children?.()}
</Card>
