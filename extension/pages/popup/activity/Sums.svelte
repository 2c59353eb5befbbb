<!-- What left the account and what came in, for the end of a row. -->
<script lang="ts">
  import { totals, type Posting } from '../../../core/chain/movement.ts'
  import Payment from '../../ui/payment/Payment.svelte'

  interface Props {
    movements: Posting[]
    /** Nothing has moved, so the amounts have no sign. */
    unpaid?: boolean
    /** It may be a stranger's trick, so it must not look like money. */
    doubtful?: boolean
  }

  let { movements, unpaid, doubtful }: Props = $props()

  const SHOWN = 2
  const sums = $derived(
    (['out', 'in'] as const).flatMap((way) =>
      totals(movements.filter(({ direction }) => direction === way)).map((payment) => ({ way, payment })),
    ),
  )
</script>

{#each sums.slice(0, SHOWN) as { way, payment }, i (i)}
  <span class={['sum', unpaid || doubtful ? 'muted' : way]}>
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
