<script lang="ts">
  import Notice from '../../../pages/ui/Notice.svelte'
  import type { BlockResult } from '../../blocks/simulate.ts'
  import Chart from '../../ui/Chart.svelte'
  import DataTable from '../../ui/DataTable.svelte'
  import ExportButtons from '../../ui/ExportButtons.svelte'
  import { formatCount } from '../../ui/format.ts'
  import type { Column } from '../../ui/table.ts'
  import type { Run } from '../parts/run.svelte.ts'
  import { againstPaper, csvColumns, distinct, meanAndSd, schemeNames } from './results.ts'

  let { run }: { run: Run<'simulateBlocks'> } = $props()

  const CLOSE = 0.03
  const networks = $derived(distinct(run.rows.map(({ network }) => network)))
  const devices = $derived(distinct(run.rows.map(({ device }) => device)))
  const schemes = $derived(schemeNames(run.input!, run.rows))
  const differences = $derived(
    run.rows.flatMap((row) => againstPaper(row) ?? []).map(({ difference }) => Math.abs(difference)),
  )
  const close = $derived(differences.filter((difference) => difference <= CLOSE).length)

  const resultsOf = (network: string, device: string) =>
    run.rows.filter((row) => row.network === network && row.device === device)

  function paperNote(row: BlockResult) {
    const paper = againstPaper(row)
    const signed = paper?.difference.toLocaleString('en-US', {
      style: 'percent',
      minimumFractionDigits: 1,
      signDisplay: 'exceptZero',
    })
    return paper && `paper ${meanAndSd(paper)} (${signed})`
  }

  function column(network: string, device: string): Column<string> {
    const results = new Map(resultsOf(network, device).map((row) => [row.scheme, row]))
    const cell =
      <T,>(show: (row: BlockResult) => T) =>
      (scheme: string) =>
        results.has(scheme) ? show(results.get(scheme)!) : undefined
    return {
      label: device,
      value: cell((row) => row.blockMs.mean),
      text: cell((row) => meanAndSd(row.blockMs)),
      note: cell(paperNote),
    }
  }

  const exported: Column<BlockResult>[] = [
    ...csvColumns,
    { label: 'Paper block mean (ms)', value: (row) => againstPaper(row)?.mean },
    { label: 'Paper block SD (ms)', value: (row) => againstPaper(row)?.sd },
    { label: 'Difference from the paper', value: (row) => againstPaper(row)?.difference },
    { label: 'Repetitions', value: () => run.input!.repetitions },
  ]
</script>

{#if run.status === 'done' && differences.length}
  <Notice tone={close === differences.length ? 'success' : 'info'}>
    {close} of {differences.length} means are within 3% of the paper’s Table 5. The largest difference is
    {(100 * Math.max(...differences)).toFixed(1)}%.
  </Notice>
{/if}
<div class="pair">
  {#each networks as network (network)}
    {const perBlock = $derived(run.rows.find((row) => row.network === network)!.transactionsPerBlock.mean)}
    <Chart
      title="{network}, {perBlock.toLocaleString('en-US', { maximumFractionDigits: 1 })} transactions a block"
      description="The time to verify a block, by scheme and device."
      kind="bar"
      x={{ label: 'Scheme' }}
      y={{ label: 'Time to verify a block (ms)', log: true }}
      series={devices.map((device) => ({
        label: device,
        points: resultsOf(network, device).map((row) => ({ x: row.scheme, y: row.blockMs.mean })),
      }))}
    />
  {/each}
</div>
<div class={devices.length > 1 ? 'stack' : 'pair'}>
  {#each networks as network (network)}
    <DataTable
      caption="{network}: ms a block, mean ± standard deviation of {formatCount(run.input!.repetitions)} repetitions"
      columns={[{ label: 'Scheme', value: (scheme) => scheme }, ...devices.map((device) => column(network, device))]}
      rows={schemes}
    />
  {/each}
</div>
<ExportButtons
  name="twofold-block-verification"
  columns={exported}
  rows={run.rows}
  complete={run.status === 'done'}
  json={() => run.record('simulateBlocks')}
/>
