<script lang="ts">
  import Checkbox from '../../../pages/ui/Checkbox.svelte'
  import { figure5Plan, figure5Schemes, RSA, type ComparisonRow } from '../../qds/figure5.ts'
  import { FIGURE_5 } from '../../qds/published.ts'
  import Chart from '../../ui/Chart.svelte'
  import DataTable from '../../ui/DataTable.svelte'
  import ExportButtons from '../../ui/ExportButtons.svelte'
  import { formatMs } from '../../ui/format.ts'
  import type { Column } from '../../ui/table.ts'
  import Experiment from '../parts/Experiment.svelte'
  import NumberField from '../parts/NumberField.svelte'
  import { Run } from '../parts/run.svelte.ts'

  const STRENGTHS = [128, 256]
  const defaults = () => ({ ...structuredClone(figure5Plan), kilobits: figure5Plan.linkBitsPerSecond / 1000 })
  let form = $state(defaults())
  const run = new Run('compareWithQds')

  function start() {
    const { kilobits, ...plan } = form
    run.start({ ...plan, linkBitsPerSecond: 1000 * kilobits })
  }

  const chosen = (id: string) => form.schemes.includes(id)
  const choose = (id: string, on: unknown) =>
    (form.schemes = [...form.schemes.filter((other) => other !== id), ...(on ? [id] : [])])
  const nameOf = (id: string) =>
    id
      .replace('-simple', '')
      .replace(
        /^SLH_DSA_PURE_(\w+)_(\d+)(\w)$/,
        (_, hash, bits, size) => `SLH-DSA-${hash}-${bits}${size.toLowerCase()}`,
      )

  const withKey = ({ keygenMs, signMs }: ComparisonRow) => (keygenMs === undefined ? undefined : keygenMs + signMs!)
  const TIMES: [string, (row: ComparisonRow) => number | undefined][] = [
    ['Key generation and signing', withKey],
    ['Signing alone', (row) => row.signMs],
    ['Verification', (row) => row.verifyMs],
  ]

  const rows = $derived(run.rows.toSorted((a, b) => a.strength - b.strength))
  const paperNote = (ms?: number) => (ms ? `paper ${formatMs(ms)}` : undefined)
  const columns: Column<ComparisonRow>[] = [
    { label: 'Scheme', value: (row) => nameOf(row.id) },
    { label: 'Implementation', value: (row) => row.implementation },
    { label: 'Level (bits)', value: (row) => row.strength },
    { label: 'Key (ms)', value: (row) => row.keygenMs },
    { label: 'Sign (ms)', value: (row) => row.signMs },
    { label: 'Key and sign (ms)', value: withKey, note: (row) => paperNote(FIGURE_5[row.id]?.keygenAndSignMs) },
    { label: 'Verify (ms)', value: (row) => row.verifyMs, note: (row) => paperNote(FIGURE_5[row.id]?.verifyMs) },
    { label: 'Signature (bytes)', value: (row) => row.signatureBytes && Math.round(row.signatureBytes) },
    { label: 'Runs', value: (row) => row.runs },
  ]
  const exported: Column<ComparisonRow>[] = [
    ...columns,
    { label: 'Key and sign, paper (ms)', value: (row) => FIGURE_5[row.id]?.keygenAndSignMs },
    { label: 'Verify, paper (ms)', value: (row) => FIGURE_5[row.id]?.verifyMs },
    { label: 'Error', value: (row) => row.error },
  ]
</script>

<Experiment
  title="Q-DS against other schemes (Figure 5)"
  action="Compare the schemes"
  job={run}
  inputs={form}
  onrun={start}
  onreset={() => (form = defaults())}
>
  {#snippet about()}
    Every scheme signs a SHAKE256 digest of the same 10 kB message. Q-DS’s key generation is the time that the simulated
    link would need. The rows come from different libraries, and each names its own. It takes a minute or two.
  {/snippet}
  {#snippet choices()}
    <Checkbox bind:checked={() => chosen(RSA), (on) => choose(RSA, on)}>
      Include RSA-15360 <span class="muted">(its one key takes minutes to find)</span>
    </Checkbox>
  {/snippet}
  {#snippet settings()}
    <div class="fields">
      <NumberField label="Message size (bytes)" bind:value={form.messageBytes} />
      <NumberField label="Key rate (kbit/s)" decimal bind:value={form.kilobits} />
      <NumberField label="Runs per scheme" bind:value={form.runs} />
      <NumberField label="Time limit per scheme (s)" decimal bind:value={form.maxSecondsPerScheme} />
    </div>
    {#each STRENGTHS as bits (bits)}
      <fieldset>
        <legend>{bits}-bit level</legend>
        <div class="fields choices">
          {#each figure5Schemes.filter(({ id, strength }) => strength === bits && id !== RSA) as { id } (id)}
            <Checkbox bind:checked={() => chosen(id), (on) => choose(id, on)}>{nameOf(id)}</Checkbox>
          {/each}
        </div>
      </fieldset>
    {/each}
  {/snippet}
  {#if rows.length}
    <div class="pair">
      {#each STRENGTHS as bits (bits)}
        {const measured = $derived(rows.filter(({ strength, error }) => strength === bits && !error))}
        <Chart
          title="{bits}-bit level"
          description="The time to sign with and without key generation, and to verify, by scheme."
          kind="bar"
          x={{ label: 'Scheme' }}
          y={{ label: 'Time (ms)', log: true }}
          series={TIMES.map(([label, time]) => ({
            label,
            points: measured.map((row) => ({ x: nameOf(row.id), y: time(row)! })),
          }))}
        />
      {/each}
    </div>
    <DataTable
      caption="Median times. The paper’s are means, from native code on other hardware."
      {columns}
      {rows}
      failure={(row) => row.error}
    />
    <ExportButtons
      name="twofold-qds-comparison"
      columns={exported}
      {rows}
      complete={run.status === 'done'}
      json={() => run.record('compareWithQds')}
    />
  {/if}
</Experiment>

<style>
  .choices {
    row-gap: 2px;
  }
</style>
