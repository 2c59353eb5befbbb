<!-- One transaction in full. Amounts and recipients come first, so that no stranger's text can move them. -->
<script lang="ts">
  import type { Summary } from '../../../background/api/views.ts'
  import Address from '../Address.svelte'
  import Card from '../Card.svelte'
  import Fact from '../Fact.svelte'
  import Facts from '../Facts.svelte'
  import { algorithmsOf } from '../protection.ts'
  import ProtectionBadge from '../ProtectionBadge.svelte'
  import Untrusted from '../Untrusted.svelte'
  import Payment from './Payment.svelte'
  import Sums from './Sums.svelte'

  interface Props {
    summary: Summary
    /** The user's name for an address, if it has one. */
    nameOf?: (address: string) => string | undefined
  }

  let { summary, nameOf }: Props = $props()
  const { payments, choice } = $derived(summary)
  const tokens = $derived(new Set(payments.flatMap(({ token }) => token?.address ?? [])))
</script>

{#snippet party(address: string, listed?: string)}
  {const name = $derived(nameOf?.(address))}
  <div><Address value={address} /></div>
  {#if name}<div class="small"><Untrusted text={name} limit={64} /></div>{/if}
  {#if listed && listed !== name}
    <div class="small"><span class="muted">In the list:</span> <Untrusted text={listed} limit={64} /></div>
  {/if}
{/snippet}

<Card>
  <Sums title={summary.title} {payments} />
  <Facts>
    {#if payments.length === 1}
      <Fact label="To" stacked>{@render party(payments[0]!.to, payments[0]!.name)}</Fact>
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
    <Fact label="From" stacked>{@render party(summary.from)}</Fact>
    {#each tokens as address (address)}
      <Fact label="Token contract" stacked><Address value={address} /></Fact>
    {/each}
    <Fact label="Protection">
      <span class="small">{choice ? algorithmsOf(choice) : ''}</span>
      <ProtectionBadge protection={choice?.protection ?? null} />
    </Fact>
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
