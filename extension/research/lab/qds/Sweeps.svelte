<script lang="ts">
  import Notice from '../../../pages/ui/Notice.svelte'
  import { paperQdsParameters } from '../../qds/parameters.ts'
  import { FIGURE_4 } from '../../qds/published.ts'
  import { defaultQdsTiming, figure4Setups, figure4Values, type SweepName } from '../../qds/sweeps.ts'
  import Chart from '../../ui/Chart.svelte'
  import DataTable from '../../ui/DataTable.svelte'
  import ExportButtons from '../../ui/ExportButtons.svelte'
  import { formatMs } from '../../ui/format.ts'
  import type { RowOf } from '../../ui/job.svelte.ts'
  import type { Column } from '../../ui/table.ts'
  import Experiment from '../parts/Experiment.svelte'
  import NumberField from '../parts/NumberField.svelte'
  import { Run } from '../parts/run.svelte.ts'
  import HashFields from './HashFields.svelte'

  type Row = RowOf<'sweepQds'>

  const SWEEPS: [SweepName, string][] = [
    ['messageBytes', 'Message (bytes)'],
    ['blocks', 'Blocks per key n'],
    ['keyBytes', 'Key length l_k (bytes)'],
  ]
  const OPERATIONS = [
    ['sign', 'Sign'],
    ['verify', 'Verify'],
  ] as const

  const defaults = () => structuredClone({ values: figure4Values, base: paperQdsParameters, timing: defaultQdsTiming })
  let form = $state(defaults())
  const run = new Run('sweepQds')

  const signMsAt = (bytes: number) =>
    run.rows.find(({ sweep, value }) => sweep === 'messageBytes' && value === bytes)?.sign.median
  const growth = $derived((signMsAt(10_000_000) ?? NaN) / (signMsAt(1_000_000) ?? NaN))

  function published({ sweep, value, parameters }: Row, operation: 'sign' | 'verify') {
    const same = (['blockDigestBytes', 'messageHash', 'blockHash'] as const).every(
      (name) => parameters[name] === paperQdsParameters[name],
    )
    const ms = same ? FIGURE_4[sweep]?.[value]?.[`${operation}Ms`] : undefined
    return ms && 1000 * ms
  }

  const setupColumns: Column<Row>[] = [
    { label: 'Sweep', value: (row) => ({ messageBytes: 'Message', blocks: 'Blocks', keyBytes: 'Key' })[row.sweep] },
    { label: 'Message (bytes)', value: (row) => row.messageBytes },
    { label: 'n', value: (row) => row.parameters.blocks },
    { label: 'l_k (bytes)', value: (row) => row.parameters.keyBytes },
    { label: 'Signature (bytes)', value: (row) => row.signatureBytes },
    { label: 'Security (bits)', value: (row) => row.securityBits },
    { label: 'Runs', value: (row) => row.sign.count },
  ]
  const columns: Column<Row>[] = [
    ...setupColumns,
    ...OPERATIONS.flatMap(([operation, name]): Column<Row>[] => [
      {
        label: `${name} (µs)`,
        value: (row) => 1000 * row[operation].median,
        text: (row) => formatMs(1000 * row[operation].median),
      },
      { label: `${name}, paper (µs)`, value: (row) => published(row, operation), numeric: true },
    ]),
  ]
  const exported: Column<Row>[] = [
    ...columns,
    ...OPERATIONS.flatMap(([operation, name]): Column<Row>[] => [
      { label: `${name} mean (µs)`, value: (row) => 1000 * row[operation].mean },
      { label: `${name} SD (µs)`, value: (row) => 1000 * row[operation].sd },
    ]),
  ]
</script>

<Experiment
  title="Message, blocks and key length (Figure 4)"
  action="Run the three sweeps"
  job={run}
  inputs={form}
  onrun={() => run.start({ ...form.timing, setups: figure4Setups(form.values, form.base) })}
  onreset={() => (form = defaults())}
>
  {#snippet about()}
    The time to sign and to verify, as one parameter grows and the others stay where the paper holds them.
  {/snippet}
  {#snippet settings()}
    <div class="pair">
      {#each SWEEPS as [sweep, label] (sweep)}<NumberField {label} list bind:value={form.values[sweep]} />{/each}
    </div>
    <div class="fields">
      <HashFields bind:parameters={form.base} />
      <NumberField label="Runs per point" bind:value={form.timing.runs} />
      <NumberField label="Time limit per point (s)" decimal bind:value={form.timing.maxSecondsPerSetup} />
    </div>
  {/snippet}
  {#if run.result}
    {#if growth}
      <Notice>
        Signing 10 MB took {growth.toFixed(1)} times as long as 1 MB. The message is hashed once, so the work is linear.
      </Notice>
    {/if}
    <div class="three">
      {#each SWEEPS as [sweep, label] (sweep)}
        {const rows = $derived(run.rows.filter((row) => row.sweep === sweep))}
        {const log = $derived(sweep === 'messageBytes')}
        {#if rows.length}
          <Chart
            title="Time against {label[0]!.toLowerCase() + label.slice(1)}"
            description="Median times to sign and to verify."
            kind="line"
            height={280}
            x={{ label, log }}
            y={{ label: 'Time (µs)', log, min: log ? undefined : 0 }}
            series={OPERATIONS.map(([operation, name]) => ({
              label: name,
              points: rows.map((row) => ({ x: row.value, y: 1000 * row[operation].median })),
            }))}
          />
        {/if}
      {/each}
    </div>
    <DataTable
      caption="Median times. The paper’s are means, from native code on other hardware."
      {columns}
      rows={run.rows}
    />
    <ExportButtons
      name="twofold-qds-sweeps"
      columns={exported}
      rows={run.rows}
      complete={run.status === 'done'}
      json={() => run.record('measureQds')}
    />
  {/if}
</Experiment>

<style>
  .three {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: var(--gap);
  }
</style>
