<!-- What left the account and what came in, for the end of a row. -->
<script lang="ts">
  import { totals, type Posting } from '../../../core/chain/movement.ts'
  import Payment from '../../ui/payment/Payment.svelte'

  /** With `unpaid`, nothing has moved, so the amounts have no sign. */
  let { movements, unpaid }: { movements: Posting[]; unpaid?: boolean } = $props()

  const SHOWN = 2
  const sums = $derived(
    (['out', 'in'] as const).flatMap((way) =>
      totals(movements.filter(({ direction }) => direction === way)).map((payment) => ({ way, payment })),
    ),
  )
</script>

{#each sums.slice(0, SHOWN) as { way, payment }, i (i)}
  <span class={['sum', unpaid ? 'muted' : way]}>
    {unpaid ? '' : way === 'in' ? '+' : '−'}<Payment {payment} glance />
  </span>
{/each}
{#if sums.length > SHOWN}<span class="muted small">and {sums.length - SHOWN} more</span>{/if}

<style>
  .sum {
    font-weight: 600;
  }
  .in {
    color: var(--success);
  }
</style>
