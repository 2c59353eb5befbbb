<script lang="ts">
  import type { Transfer } from '../../../core/chain/verify/index.ts'
  import Address from '../Address.svelte'
  import Badge from '../Badge.svelte'
  import Payment from '../payment/Payment.svelte'
  import LongList from './LongList.svelte'
  import { asPayment } from './words.ts'

  let { account, transfers }: { account: string; transfers: Transfer[] } = $props()
</script>

<h3>What moved</h3>
<LongList label="Transfers" items={transfers}>
  {#snippet row(transfer)}
    {const sent = $derived(transfer.from === account)}
    <div>
      {sent ? 'Sent' : 'Received'}
      <strong><Payment payment={asPayment(transfer)} /></strong>
      {sent ? 'to' : 'from'}
    </div>
    <div><Address value={sent ? transfer.to : transfer.from} /></div>
    {#if transfer.contract}
      <div class="muted">as reported by the token contract</div>
      <div class="muted"><Address value={transfer.contract} /></div>
    {/if}
    {#if !transfer.certain}<Badge tone="warning" icon="warning">May not be part of what was signed</Badge>{/if}
  {/snippet}
</LongList>
