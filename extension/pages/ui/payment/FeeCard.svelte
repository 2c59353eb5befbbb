<!-- The fee of a review, and the choice of its speed. What few users decide on is folded away. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { FeeChoice, Preview } from '../../../background/api/views.ts'
  import { formatAmount } from '../../../core/input/amount.ts'
  import { GWEI_DECIMALS } from '../../../core/input/custom-fee.ts'
  import Address from '../Address.svelte'
  import Amount from '../Amount.svelte'
  import Card from '../Card.svelte'
  import { useChain } from '../chain.ts'
  import Fact from '../Fact.svelte'
  import Facts from '../Facts.svelte'
  import { age, grouped } from '../format.ts'
  import Money from '../Money.svelte'
  import { prices } from '../prices.svelte.ts'
  import Untrusted from '../Untrusted.svelte'
  import FeeAmount from './FeeAmount.svelte'
  import FeeSpeed from './FeeSpeed.svelte'
  import RepaymentNote from './RepaymentNote.svelte'
  import { coinsLeaving, repaymentOf } from './repayment.ts'

  interface Props {
    preview: Preview
    /** Null while a custom fee is being typed. */
    speed?: FeeChoice | null
    /** Whether the speed can no longer be changed. */
    fixed?: boolean
    /** Further facts for the fold. */
    facts?: Snippet
    children?: Snippet
  }

  let { preview, speed = $bindable('normal'), fixed, facts, children }: Props = $props()
  const { fee, offer, steps, blocker, network } = $derived(preview)
  const repayment = $derived(repaymentOf(preview))
  const leaving = $derived(coinsLeaving(steps))
  const gwei = (price: bigint) => `${formatAmount(price, GWEI_DECIMALS)} gwei`

  const chain = useChain()
  const pricedAt = $derived.by(() => {
    const tokens = [null, ...steps.flatMap(({ payments }) => payments.map(({ token }) => token?.address ?? null))]
    return Math.min(...tokens.map((token) => prices.of(chain(), token)?.updatedAt ?? Infinity))
  })
</script>

{#snippet cost(value: bigint)}<FeeAmount {value} /> <span class="muted"><Money {value} before="· " /></span>{/snippet}

<Card>
  {#if offer}<FeeSpeed {offer} disabled={fixed} bind:value={speed} />{/if}
  <Facts>
    <Fact label="Network"><Untrusted text={network.name} limit={64} /> (chain {network.chainId})</Fact>
    {#if fee}
      <Fact label="Expected fee">{@render cost(fee.expected)}</Fact>
      <Fact label="Fee at most">{@render cost(fee.maximum)}</Fact>
      {#if repayment?.covers === 'all' && leaving > repayment.amount}
        <Fact label="Total">
          <strong><Amount value={leaving} short /></strong>
          <span class="muted"><Money value={leaving} before="· " /></span>
        </Fact>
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
  {#if pricedAt < Infinity}
    <p class="muted small">Dollar values are by Chainlink's prices of {age(pricedAt, prices.now)}.</p>
  {/if}
  {#if fee || facts}
    <details>
      <summary>Details</summary>
      <Facts>
        {@render facts?.()}
        {#if fee}
          {#if fee.l1 > 0n}<Fact label="Of which L1 fee"><FeeAmount value={fee.l1} /></Fact>{/if}
          {#if fee.operator > 0n}<Fact label="Of which operator fee"><FeeAmount value={fee.operator} /></Fact>{/if}
          <Fact label="Gas">{grouped(fee.gas)}{fee.type === 'legacy' ? ', at a fixed price' : ''}</Fact>
          {#if offer}<Fact label="Price for each, at most">{gwei(offer.maxPrice)}</Fact>{/if}
          <Fact label="Fee paid by" stacked><Address value={fee.payer} /><RepaymentNote {preview} /></Fact>
          {#each fee.otherPayers as payer (payer)}
            <Fact label="Later steps paid by" stacked><Address value={payer} /></Fact>
          {/each}
        {/if}
      </Facts>
    </details>
  {/if}
  {@render children?.()}
</Card>

<style>
  details[open] summary {
    margin-bottom: 8px;
  }
</style>
