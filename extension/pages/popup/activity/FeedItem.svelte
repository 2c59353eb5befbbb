<script lang="ts">
  import Badge from '../../ui/Badge.svelte'
  import { shortHex } from '../../ui/format.ts'
  import { dayOf, timeOfDay } from '../../ui/glance.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Item from '../parts/Item.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import type { FeedLine } from './feed.ts'
  import { partyNames } from './party-names.ts'
  import { lookOf, verdictOf } from './states.ts'
  import Sums from './Sums.svelte'
  import { headingOf } from './words.ts'

  let { line, nameOf }: { line: FeedLine; nameOf: (address: string) => string | undefined } = $props()

  const { entry, row, movements, time } = $derived(line)
  // A shortened address can stand here, since the feed has no sender that imitates another.
  const named = $derived(partyNames(line, nameOf))
  const { title, icon } = $derived(headingOf(line, (address) => named(address) ?? shortHex(address), 'brief'))
  const unpaid = $derived(entry && entry.state !== 'done')
  const isAmiss = $derived(row?.verdict === 'invalid' || row?.verdict === 'declined')
  const badge = $derived(unpaid ? lookOf(entry!) : isAmiss ? verdictOf(row!) : null)
  const isIncoming = $derived(movements.length > 0 && movements.every(({ direction }) => direction === 'in'))
  // The wallet's own screen is no place for a stranger's words. The payment's details have them.
  const message = $derived(isIncoming ? '' : line.message)

  const when = $derived.by(() => {
    if (time === null) return 'From another wallet'
    const day = dayOf(time, wallet.now)
    return message ? day : `${day}, ${timeOfDay(time)}`
  })

  function open() {
    if (entry) return go('result', { ids: entry.id })
    return row ? go('payment', { id: row.id }) : go('history')
  }
</script>

<Item {title} {icon} tone={isIncoming && !unpaid ? 'success' : 'neutral'} onclick={open}>
  <span class="line">
    {when}
    {#if message}· <Untrusted text={message} limit={40} />{/if}
  </span>
  {#snippet value()}
    <Sums {movements} {unpaid} />
    {#if badge}<Badge tone={badge.tone}>{badge.label}</Badge>{/if}
  {/snippet}
</Item>

<style>
  .line {
    display: block;
    contain: inline-size;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
