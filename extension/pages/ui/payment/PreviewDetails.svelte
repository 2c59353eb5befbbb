<!-- Everything that a user decides on before Confirm. `children` go into the fee card. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { FeeChoice, Notice, Preview } from '../../../background/api/views.ts'
  import Card from '../Card.svelte'
  import FeeCard from './FeeCard.svelte'
  import NoticeCard from './NoticeCard.svelte'
  import Protection from './Protection.svelte'
  import SummaryCard from './SummaryCard.svelte'
  import Sums from './Sums.svelte'
  import { paymentRanges } from './ranges.ts'

  interface Props {
    preview: Preview
    /** Null while a custom fee is being typed. */
    speed?: FeeChoice | null
    /** Whether the speed can no longer be changed. */
    fixed?: boolean
    nameOf?: (address: string) => string | undefined
    remedies?: Snippet<[Notice]>
    children?: Snippet
  }

  let { preview, speed = $bindable('normal'), fixed, nameOf, remedies, children }: Props = $props()
  const { steps, blocker } = $derived(preview)
  /** Whether this is one list of payees, too long for one transaction. */
  const split = $derived(
    steps.length > 1 && steps.every(({ choice }) => choice) && steps.some(({ payments }) => payments.length > 1),
  )
  const payments = $derived(steps.flatMap((step) => step.payments))
  const ranges = $derived(paymentRanges(steps))
  /** How it is signed goes under Details if that is the usual way. A weaker protection stays in view. */
  const folded = $derived(steps.length === 1 && steps[0]!.choice?.protection === 'enforced')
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
  <SummaryCard {summary} {nameOf} inReview withProtection={!folded} />
{/each}
{#snippet protection()}<Protection choice={steps[0]!.choice} signing={steps[0]!.signing} explained />{/snippet}
<FeeCard {preview} {fixed} facts={folded ? protection : undefined} {children} bind:speed />
