<!-- Chooses the run to show, and sets another beside it. -->
<script lang="ts">
  import Button from '../../pages/ui/Button.svelte'
  import Card from '../../pages/ui/Card.svelte'
  import Select from '../../pages/ui/Select.svelte'
  import { findPreset, PRESETS } from '../measure/presets.ts'
  import type { Run } from '../run-file.ts'
  import DataTable from '../ui/DataTable.svelte'
  import { environmentLine } from '../ui/environment.ts'
  import ExportButtons from '../ui/ExportButtons.svelte'
  import { compareRuns, comparisonColumns } from './compare.ts'
  import type { Shelf } from './shelf.svelte.ts'

  let { shelf }: { shelf: Shelf } = $props()
  let deleting = $state<string>()

  function nameOf({ startedAt, preset, complete }: Run): string {
    const time = new Date(startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })
    return `${PRESETS[findPreset(preset) ?? 'custom'].name}, ${time}${complete ? '' : ' (unfinished)'}`
  }

  const options = $derived(shelf.all.map(({ key, run }) => ({ value: key, label: nameOf(run) })))
</script>

<Card title="Kept runs">
  <div class="choices">
    <Select label="Show" {options} bind:value={shelf.shownKey} />
    {#if options.length > 1}
      <Select
        label="Compare with"
        options={[
          { value: undefined, label: 'No other run' },
          ...options.filter(({ value }) => value !== shelf.shownKey),
        ]}
        bind:value={() => shelf.other?.key, (key) => (shelf.otherKey = key)}
      />
    {/if}
    {#if shelf.shown}
      {const { key } = $derived(shelf.shown)}
      <Button
        variant={deleting === key ? 'danger' : undefined}
        onclick={() => (deleting === key ? shelf.remove(key) : (deleting = key))}
      >
        {deleting === key ? 'Delete it for good' : 'Delete this run'}
      </Button>
    {/if}
  </div>
  {#if shelf.shown && shelf.other}
    {const [run, other] = $derived([shelf.shown.run, shelf.other.run])}
    {const rows = $derived(compareRuns(run, other))}
    <p class="muted small">
      The other run is from {environmentLine(other.environment)}, with messages of {other.plan.messageBytes} B. Times are
      interquartile means. Two runs do not meet the same load, so small differences mean little.
    </p>
    {#if rows.length > 0}
      <DataTable caption="This run beside the other" columns={comparisonColumns} {rows} />
      <ExportButtons
        name="twofold-bench-comparison"
        columns={comparisonColumns}
        {rows}
        complete={run.complete && other.complete}
        json={() => ({ runs: [run, other] })}
      />
    {:else}
      <p>The two runs have no row in common.</p>
    {/if}
  {/if}
</Card>

<style>
  .choices {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 10px;
  }
</style>
