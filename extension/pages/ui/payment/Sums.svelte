<!-- The head of a card: its title, and what its payments come to in each asset. -->
<script lang="ts">
  import type { Summary } from '../../../background/api/views.ts'
  import { totals } from '../../../core/chain/movement.ts'
  import Untrusted from '../Untrusted.svelte'
  import Payment from './Payment.svelte'

  let { title, payments }: Pick<Summary, 'title' | 'payments'> = $props()
  const sums = $derived(totals(payments))
</script>

<div class="head">
  <h2 class={{ muted: sums.length > 0, lesser: sums.length > 0 }}><Untrusted text={title} limit={120} /></h2>
  {#each sums as payment, i (i)}<p class={['sum', { many: sums.length > 2 }]}><Payment {payment} /></p>{/each}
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
