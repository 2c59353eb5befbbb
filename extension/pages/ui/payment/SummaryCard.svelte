<!-- One transaction in full. Amounts and recipients come first, so that no stranger's text can move them. -->
<script lang="ts">
  import type { Summary } from '../../../background/api/views.ts'
  import { totals } from '../../../core/chain/movement.ts'
  import Address from '../Address.svelte'
  import Card from '../Card.svelte'
  import Fact from '../Fact.svelte'
  import Facts from '../Facts.svelte'
  import Untrusted from '../Untrusted.svelte'
  import Payment from './Payment.svelte'
  import Protection from './Protection.svelte'
  import Sums from './Sums.svelte'

  interface Props {
    summary: Summary
    /** The user's name for an address, if it has one. */
    nameOf?: (address: string) => string | undefined
    /** Whether it is still to be confirmed. */
    inReview?: boolean
    withProtection?: boolean
  }

  let { summary, nameOf, inReview, withProtection = true }: Props = $props()
  const { payments, choice, signing } = $derived(summary)
  const tokens = $derived(new Map(payments.flatMap(({ token }) => (token ? [[token.address, token.symbol]] : []))))
  /** In a review, the user's own account needs no more than its name. */
  const sender = $derived(inReview && choice && !signing?.asSigned && !withProtection && nameOf?.(summary.from))
  /** The head of the card then lists every payment, so that only their recipient is left to name. */
  const hasOnePayee = $derived(
    totals(payments).length === payments.length && new Set(payments.map(({ to }) => to)).size === 1,
  )
</script>

{#snippet party(address: string, listed?: string, ens?: string)}
  {const name = $derived(nameOf?.(address))}
  {#if ens}<div><strong><Untrusted text={ens} limit={255} /></strong></div>{/if}
  <div><Address value={address} /></div>
  {#if name && name !== ens}<div class="small"><Untrusted text={name} limit={64} /></div>{/if}
  {#if listed && listed !== name}
    <div class="small"><span class="muted">In the list:</span> <Untrusted text={listed} limit={64} /></div>
  {/if}
{/snippet}

<Card>
  <Sums title={summary.title} {payments} priced={inReview} />
  <Facts>
    {#if hasOnePayee}
      <Fact label="To" stacked>{@render party(payments[0]!.to, payments[0]!.name, summary.ens)}</Fact>
    {:else if payments.length > 1}
      <Fact label="{payments.length} payments" stacked>
        <details open={payments.length <= 5}>
          <summary>Recipients</summary>
          <ol>
            {#each payments as payment, i (i)}
              <li><strong><Payment {payment} /></strong>{@render party(payment.to, payment.name)}</li>
            {/each}
          </ol>
        </details>
      </Fact>
    {/if}
    {#if sender}
      <Fact label="From">
        <Untrusted text={sender} limit={64} /> <span class="muted"><Address value={summary.from} short /></span>
      </Fact>
    {:else}
      <Fact label="From" stacked>{@render party(summary.from)}</Fact>
    {/if}
    {#each tokens as [address, symbol] (address)}
      <Fact label="Token contract" stacked>
        <div><Address value={address} /></div>
        {#if tokens.size > 1}<div class="small"><Untrusted text={symbol} limit={24} /></div>{/if}
      </Fact>
    {/each}
    {#if withProtection}<Protection {choice} {signing} explained={inReview} />{/if}
    {#each summary.details ?? [] as { label, value }, i (i)}
      <Fact {label} stacked={value.length > 28}>
        {#if /^0x[\da-f]{8,}$/i.test(value)}<Address {value} />{:else}<Untrusted text={value} />{/if}
      </Fact>
    {/each}
    {#if summary.message}<Fact label="Message" stacked><Untrusted text={summary.message} lines /></Fact>{/if}
  </Facts>
</Card>

<style>
  ol {
    padding: 0;
    list-style: none;
  }
  li {
    padding-top: 8px;
  }
</style>
