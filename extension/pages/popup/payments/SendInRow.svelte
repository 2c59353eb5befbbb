<!-- One thing to send from the other wallet, and how much of it has arrived. -->
<script lang="ts">
  import type { NamedQuantity } from '../../../core/chain/movement.ts'
  import Address from '../../ui/Address.svelte'
  import Badge from '../../ui/Badge.svelte'
  import Payment from '../../ui/payment/Payment.svelte'

  interface Props {
    /** What the old address holds now. */
    held: NamedQuantity
    /** How much the wallet has gained of it since the list was made. */
    arrived: bigint
    showsContract?: boolean
  }

  let { held, arrived, showsContract }: Props = $props()
  const isHere = $derived(arrived > 0n)
  /** An NFT keeps its name when none of it is left. */
  const named = $derived(isHere ? arrived : held.amount || (held.tokenId === undefined ? 0n : 1n))
</script>

<li>
  <div>
    <strong><Payment payment={{ ...held, amount: named }} short /></strong>
    {#if isHere && held.amount > 0n}<div class="muted small"><Payment payment={held} short /> is still there</div>{/if}
    {#if showsContract && held.token}<div class="muted"><Address value={held.token.address} short /></div>{/if}
  </div>
  <span role="status">
    {#if isHere}
      <Badge tone="success" icon="check">Arrived</Badge>
    {:else if held.amount === 0n}
      <Badge tone="warning">Gone, but not here</Badge>
    {:else}
      <Badge>To send</Badge>
    {/if}
  </span>
</li>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 8px;
    padding: 7px 0;
    border-top: 1px solid var(--border);
  }
</style>
