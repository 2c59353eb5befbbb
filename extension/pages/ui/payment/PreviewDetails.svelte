<!-- Everything that a user decides on before Confirm. `children` go into the fee card. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Notice, Preview } from '../../../background/api/views.ts'
  import Address from '../Address.svelte'
  import Amount from '../Amount.svelte'
  import Card from '../Card.svelte'
  import Fact from '../Fact.svelte'
  import Facts from '../Facts.svelte'
  import { grouped } from '../format.ts'
  import Untrusted from '../Untrusted.svelte'
  import FeeAmount from './FeeAmount.svelte'
  import NoticeCard from './NoticeCard.svelte'
  import RepaymentNote from './RepaymentNote.svelte'
  import SummaryCard from './SummaryCard.svelte'
  import Sums from './Sums.svelte'
  import { paymentRanges } from './ranges.ts'
  import { coinsLeaving, repaymentOf } from './repayment.ts'

  interface Props {
    preview: Preview
    nameOf?: (address: string) => string | undefined
    remedies?: Snippet<[Notice]>
    children?: Snippet
  }

  let { preview, nameOf, remedies, children }: Props = $props()
  const { fee, steps, blocker } = $derived(preview)
  /** Whether this is one list of payees, too long for one transaction. */
  const split = $derived(
    steps.length > 1 && steps.every(({ choice }) => choice) && steps.some(({ payments }) => payments.length > 1),
  )
  const payments = $derived(steps.flatMap((step) => step.payments))
  const ranges = $derived(paymentRanges(steps))
  const repaid = $derived(repaymentOf(preview)?.amount ?? 0n)
  const leaving = $derived(coinsLeaving(steps))
</script>

{#if blocker}<NoticeCard notice={blocker} blocks {remedies} />{/if}
{#each preview.warnings as notice, i (i)}<NoticeCard {notice} {remedies} />{/each}
{#if split}
  <Card>
    <Sums title="Total of {payments.length} payments" {payments} />
    <p class="muted small">
      The list is too long for one transaction, so it goes out in {steps.length} steps. Each step pays all of its payees or
      none, and a step that is done stays done if a later one fails.
    </p>
  </Card>
{/if}
{#each steps as summary, i (i)}
  {#if steps.length > 1}<p class="label muted">Step {i + 1} of {steps.length}{split ? `: ${ranges[i]}` : ''}</p>{/if}
  <SummaryCard {summary} {nameOf} inReview />
{/each}
<Card>
  <Facts>
    <Fact label="Network"><Untrusted text={preview.network.name} limit={64} /> (chain {preview.network.chainId})</Fact>
    {#if fee}
      <Fact label="Expected fee"><FeeAmount value={fee.expected} /></Fact>
      <Fact label="Fee at most"><FeeAmount value={fee.maximum} /></Fact>
      {#if fee.l1 > 0n}<Fact label="Of which L1 fee"><FeeAmount value={fee.l1} /></Fact>{/if}
      {#if fee.operator > 0n}<Fact label="Of which operator fee"><FeeAmount value={fee.operator} /></Fact>{/if}
      <Fact label="Gas">{grouped(fee.gas)}{fee.type === 'legacy' ? ', at a fixed price' : ''}</Fact>
      <Fact label="Fee paid by" stacked><Address value={fee.payer} /><RepaymentNote {preview} /></Fact>
      {#each fee.otherPayers as payer (payer)}<Fact label="Later steps paid by" stacked>
          <Address value={payer} />
        </Fact>{/each}
      {#if repaid > 0n && leaving > repaid}
        <Fact label="In all from the account, with the repayment" stacked><Amount value={leaving} /></Fact>
      {/if}
    {:else if !blocker}
      <Fact label="Fee">Paid by whoever submits it</Fact>
    {/if}
  </Facts>
  {#if !fee}<RepaymentNote {preview} />{/if}
  {#if fee && steps.length > 1}<p class="muted small">The fee is for all steps together.</p>{/if}
  {#if fee && fee.l1 > 0n}
    <p class="muted small">The network sets the L1 fee itself, so that part can turn out higher.</p>
  {/if}
  {@render children?.()}
</Card>
