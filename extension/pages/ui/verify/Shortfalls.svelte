<!-- The signed token transfers of which less arrived, or nothing. -->
<script lang="ts">
  import { wasDeclined, type Arrival } from '../../../core/chain/arrivals.ts'
  import { asTransfer } from '../../../core/chain/verify/paid.ts'
  import Address from '../Address.svelte'
  import Payment from '../payment/Payment.svelte'
  import LongList from './LongList.svelte'
  import { asPayment } from './words.ts'

  let { shortfalls }: { shortfalls: Arrival[] } = $props()
</script>

{#snippet sum(payment: Arrival, amount: bigint)}
  <strong><Payment payment={asPayment(asTransfer(payment, amount))} /></strong>
{/snippet}

<h3>{shortfalls.every(wasDeclined) ? 'Not paid' : 'Less arrived than was signed'}</h3>
<LongList label="Shortfalls" items={shortfalls}>
  {#snippet row(payment)}
    <div>
      {#if wasDeclined(payment)}
        The token declined {@render sum(payment, payment.amount)} to
      {:else}
        Of {@render sum(payment, payment.amount)}, {@render sum(payment, payment.arrived)} reached
      {/if}
    </div>
    <div><Address value={payment.to} /></div>
  {/snippet}
</LongList>
