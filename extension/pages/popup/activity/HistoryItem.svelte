<!-- A row of the history, which opens to its details. -->
<script lang="ts">
  import type { HistoryRow } from '../../../background/api/views.ts'
  import Badge from '../../ui/Badge.svelte'
  import { timeOfDay } from '../../ui/glance.ts'
  import Item from '../parts/Item.svelte'
  import type { Doubt } from './doubts.svelte.ts'
  import { lineOfRow } from './feed.ts'
  import { partyNames } from './party-names.ts'
  import RowDetails from './RowDetails.svelte'
  import { verdictOf } from './states.ts'
  import Sums from './Sums.svelte'
  import { headingOf } from './words.ts'

  interface Props {
    row: HistoryRow
    nameOf: (address: string) => string | undefined
    doubt: Doubt | null
  }

  let { row, nameOf, doubt }: Props = $props()

  let expanded = $state(false)
  const line = $derived(lineOfRow(row))
  const named = $derived(doubt ? nameOf : partyNames(line, nameOf))
  // Only names: the history lists every sender, and a shortened address is what a look-alike is planted for.
  const { title, icon } = $derived(headingOf(line, named))
  const verdict = $derived(verdictOf(row))
</script>

<Item
  {title}
  {icon}
  tone={icon === 'receive' && !doubt ? 'success' : 'neutral'}
  {expanded}
  onclick={() => (expanded = !expanded)}
>
  {timeOfDay(row.time * 1000)}
  {#snippet value()}
    <Sums movements={line.movements} doubtful={doubt !== null} />
    {#if doubt}
      <Badge tone={doubt === 'Look-alike' ? 'danger' : 'neutral'}>{doubt}</Badge>
    {:else if row.verdict === 'valid'}
      <span class="muted small">{verdict!.label}</span>
    {:else if verdict}<Badge tone={verdict.tone}>{verdict.label}</Badge>{/if}
  {/snippet}
</Item>
{#if expanded}<li class="stack"><RowDetails {row} nameOf={named} /></li>{/if}

<style>
  li {
    gap: 8px;
    padding: 4px 13px 13px;
  }
</style>
