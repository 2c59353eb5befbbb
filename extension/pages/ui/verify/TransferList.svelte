<script lang="ts">
  import type { Transfer } from '../../../core/chain/verify/index.ts'
  import Address from '../Address.svelte'
  import Badge from '../Badge.svelte'
  import Payment from '../payment/Payment.svelte'
  import LongList from './LongList.svelte'
  import { asPayment } from './words.ts'

  let { account, transfers, executed }: { account: string; transfers: Transfer[]; executed: boolean } = $props()
</script>

<h3>{executed ? 'What moved' : 'What was signed'}</h3>
<LongList label="Transfers" items={transfers}>
  {#snippet row(transfer)}
    {const sent = $derived(transfer.from === account)}
    <div>
      {executed ? (sent ? 'Sent' : 'Received') : sent ? 'Send' : 'Move'}
      <strong><Payment payment={asPayment(transfer)} /></strong>
      {sent ? 'to' : 'from'}
    </div>
    <div><Address value={sent ? transfer.to : transfer.from} /></div>
    {#if !sent && !executed}
      <div>to</div>
      <div><Address value={transfer.to} /></div>
    {/if}
    {#if transfer.contract}
      <div class="muted">{executed ? 'as reported by' : 'through'} the token contract</div>
      <div class="muted"><Address value={transfer.contract} /></div>
    {/if}
    {#if !transfer.certain}<Badge tone="warning" icon="warning">May not be part of what was signed</Badge>{/if}
  {/snippet}
</LongList>
