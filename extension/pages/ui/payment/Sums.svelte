<!-- The head of a card: its title, and what its payments come to in each asset. -->
<script lang="ts">
  import type { Summary } from '../../../background/api/views.ts'
  import { totals } from '../../../core/chain/movement.ts'
  import Money from '../Money.svelte'
  import Untrusted from '../Untrusted.svelte'
  import Payment from './Payment.svelte'

  /** `priced` adds what each sum is worth now, which would mislead for a payment of the past. */
  let { title, payments, priced }: Pick<Summary, 'title' | 'payments'> & { priced?: boolean } = $props()
  const sums = $derived(totals(payments))
</script>

<div class="head">
  <h2 class={{ muted: sums.length > 0, lesser: sums.length > 0 }}><Untrusted text={title} limit={120} /></h2>
  {#each sums as payment, i (i)}<p class={['sum', { many: sums.length > 2 }]}><Payment {payment} /></p>
    {#if priced && payment.tokenId === undefined}<p class="muted">
        <Money value={payment.amount} token={payment.token?.address} />
      </p>{/if}{/each}
</div>

<style>
  .head {
    text-align: center;
  }
  .lesser {
    font-size: 0.8125rem;
    font-weight: 550;
  }
  .sum {
    font-size: 1.5rem;
    font-weight: 650;
    line-height: 1.3;
    letter-spacing: -0.02em;
    overflow-wrap: anywhere;
  }
  .many {
    font-size: 1.0625rem;
    line-height: 1.5;
  }
</style>
