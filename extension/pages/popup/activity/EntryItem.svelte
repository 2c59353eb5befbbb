<script lang="ts">
  import type { EntryView } from '../../../background/api/views.ts'
  import { totals } from '../../../core/chain/movement.ts'
  import Badge from '../../ui/Badge.svelte'
  import { age } from '../../ui/format.ts'
  import Payment from '../../ui/payment/Payment.svelte'
  import Item from '../parts/Item.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { lookOf } from './states.ts'

  let { entry }: { entry: EntryView } = $props()
  const { label, tone } = $derived(lookOf(entry))
</script>

<Item title={entry.summary.title} onclick={() => go('result', { ids: entry.id })}>
  {age(entry.createdAt, wallet.now)}
  {#snippet value()}
    {#each totals(entry.summary.payments).slice(0, 2) as payment, i (i)}<span><Payment {payment} short /></span>{/each}
    <Badge {tone}>{label}</Badge>
  {/snippet}
</Item>
