<script lang="ts">
  import { untrack } from 'svelte'
  import Card from '../../pages/ui/Card.svelte'
  import Field from '../../pages/ui/Field.svelte'
  import Notice from '../../pages/ui/Notice.svelte'
  import Select from '../../pages/ui/Select.svelte'
  import { findPreset, PRESETS, presetSlug } from '../measure/presets.ts'
  import { engineRatios } from '../measure/ratios.ts'
  import { isMeasured, looksDisturbed } from '../measure/row.ts'
  import type { Run } from '../run-file.ts'
  import DataTable from '../ui/DataTable.svelte'
  import { environmentLine } from '../ui/environment.ts'
  import ExportButtons from '../ui/ExportButtons.svelte'
  import { formatCount } from '../ui/format.ts'
  import Charts from './Charts.svelte'
  import { ratioColumns, resultColumns } from './columns.ts'
  import { csvColumns } from './csv-columns.ts'
  import { citation, type Statistic } from './figures.ts'
  import { gasColumns } from './gas-columns.ts'

  let { run, running, machine = $bindable() }: { run: Run; running: boolean; machine: string } = $props()

  // A new run gets a new instance of this component.
  const preset = untrack(() => PRESETS[findPreset(run.preset) ?? 'custom'])
  const withGas = preset === PRESETS['paper-000'] || preset === PRESETS.custom
  let statistic = $state<Statistic>(preset.statistic)
  let source = $state(0)

  const publication = $derived(preset.published[source]!)
  const columns = $derived([...resultColumns({ statistic, publication }), ...(withGas ? gasColumns : [])])
  const rows = $derived(run.rows)
  const ratios = $derived(engineRatios(rows))
  const tickMicros = $derived(1000 * run.environment.timerTickMs)
  const started = $derived(
    new Date(run.startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
  )
</script>

<Card title="Results: {preset.name}">
  {#snippet aside()}
    <ExportButtons
      name="twofold-bench-{presetSlug(run.preset)}-{run.startedAt.slice(0, 19).replaceAll(':', '')}"
      columns={csvColumns(run, publication)}
      {rows}
      complete={run.complete}
      json={() => run}
    />
  {/snippet}
  <p class="muted small">
    {started}. {environmentLine(run.environment)}. Messages of {formatCount(run.plan.messageBytes)} B. The clock ticks every
    {formatCount(tickMicros)} µs, and short calls are timed in batches. Every timed signature was verified.
  </p>
  {#if !run.complete && !running}
    <Notice tone="warning">This run stopped after {rows.length} of {run.plan.schemes.length} rows.</Notice>
  {/if}
  {#if looksDisturbed(rows)}
    <Notice tone="warning">
      Many calls took far longer than usual, so means and speed-ups are too high. Close other programs or add warm-ups,
      and run again.
    </Notice>
  {/if}
  {#if tickMicros > 50}
    <Notice>
      This page has a coarse clock, so most calls were batched. Means hold, but quartiles describe batches and look
      narrower than those of single calls. In Chromium, the extension has a finer clock.
    </Notice>
  {/if}
  {#if ratios.length > 0}
    <h3>Against the peers</h3>
    <p class="muted small">
      The engines took turns in this run, with a different key each call except for the prepared key. Times are
      interquartile means. WebCrypto’s keys are already imported. For hybrids the peer is liboqs-js with
      @noble/secp256k1.
    </p>
    <DataTable caption="Against the peers" hideCaption columns={ratioColumns} rows={ratios} />
    <h3>All rows</h3>
  {/if}

  <div class="options">
    <Select
      label="Times"
      bind:value={statistic}
      options={[
        { value: 'median', label: 'Median, with quartiles' },
        { value: 'mean', label: 'Mean ± standard deviation' },
      ]}
    />
    {#if preset.published.length > 1}
      <Select
        label="Published figures"
        bind:value={source}
        options={preset.published.map(({ authors, hardware }, value) => ({ value, label: `${authors}: ${hardware}` }))}
      />
    {/if}
    <Field label="This machine, for exports" placeholder="Such as its processor" maxlength={200} bind:value={machine} />
  </div>
  <p class="small">
    Figures marked “paper” are means <strong>from other hardware</strong>: {citation(publication)}.
  </p>
  <DataTable
    caption="Results"
    hideCaption
    {columns}
    {rows}
    failure={(row) => (isMeasured(row) ? undefined : `Failed. ${row.error}`)}
  />
  {#if withGas}
    <ul class="muted small">
      <li>
        <strong>Est. gas</strong> reproduces Raihan and Rahmatulloh’s estimate: 24,800 + 4 or 16 a byte. It is no real cost.
      </li>
      <li>
        <strong>Calldata gas</strong> is the least that Osaka’s rules (EIP-7623) charge a transaction with these signatures:
        21,000 + 10 or 40 a byte.
      </li>
      <li>
        <strong>Transfer gas</strong> was measured on a local chain under Osaka’s rules, from an existing Anchored account
        (Classical for ECDSA). Enforced accounts verify ML-DSA on the chain as well.
      </li>
      <li>Amsterdam’s rules charge more for calldata and for new state, so the same transfers cost more there.</li>
    </ul>
  {/if}
</Card>

<!-- Drawing would compete with the Worker for the processor. -->
{#if !running && rows.some(isMeasured)}<Charts rows={rows.filter(isMeasured)} {statistic} />{/if}

<style>
  .options {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(21rem, 100%), 1fr));
    gap: 10px;
  }
  ul {
    padding-left: 1.2em;
  }
</style>
