<script lang="ts">
  import Select from '../../../pages/ui/Select.svelte'
  import type { BlockResult } from '../../blocks/simulate.ts'
  import Chart from '../../ui/Chart.svelte'
  import DataTable from '../../ui/DataTable.svelte'
  import ExportButtons from '../../ui/ExportButtons.svelte'
  import { formatMs } from '../../ui/format.ts'
  import type { Column } from '../../ui/table.ts'
  import type { Run } from '../parts/run.svelte.ts'
  import { csvColumns, distinct, meanAndSd, schemeNames } from './results.ts'

  let { run }: { run: Run<'simulateBlocks'> } = $props()

  const devices = $derived(distinct(run.input!.schemes.map(({ device }) => device)))
  let device = $derived(devices[0]!)
  const schemes = $derived(schemeNames(run.input!, run.rows))
  const networks = $derived(
    distinct(run.rows.map(({ network }) => network)).map((name) => ({
      name,
      rows: schemes.flatMap((scheme) =>
        run.rows.filter((row) => row.network === name && row.device === device && row.scheme === scheme),
      ),
    })),
  )

  const series = (y: (row: BlockResult) => number) =>
    networks.map(({ name, rows }) => ({ label: name, points: rows.map((row) => ({ x: row.scheme, y: y(row) })) }))

  const columns: Column<BlockResult>[] = [
    { label: 'Scheme', value: (row) => row.scheme },
    { label: 'Signature (bytes)', value: (row) => Math.round(row.signatureBytes) },
    { label: 'Key (bytes)', value: (row) => row.publicKeyBytes },
    { label: 'Per block', value: (row) => row.transactionsPerBlock.mean },
    { label: 'Per second', value: (row) => row.transactionsPerSecond },
    { label: 'Limited by', value: (row) => row.limitedBy },
    { label: 'Verify a block (ms)', value: (row) => row.blockMs.mean, text: (row) => meanAndSd(row.blockMs) },
    { label: 'Found to verified (ms)', value: (row) => row.delayMs, text: (row) => formatMs(row.delayMs) },
  ]
</script>

<div class="pair">
  <Chart
    title="Transactions per block"
    description="By scheme, for each network."
    kind="bar"
    x={{ label: 'Scheme' }}
    y={{ label: 'Transactions per block', log: true }}
    series={series((row) => row.transactionsPerBlock.mean)}
  />
  <Chart
    title="Transactions per second"
    description="By scheme, for each network."
    kind="bar"
    x={{ label: 'Scheme' }}
    y={{ label: 'Transactions per second' }}
    series={series((row) => row.transactionsPerSecond)}
  />
</div>
{#if devices.length > 1}
  <div class="fields">
    <Select label="Verifying device" bind:value={device} options={devices.map((value) => ({ value, label: value }))} />
  </div>
{/if}
{#each networks as { name, rows } (name)}<DataTable caption="Throughput of {name}" {columns} {rows} />{/each}
<ExportButtons
  name="twofold-block-throughput"
  columns={csvColumns}
  rows={run.rows}
  complete={run.status === 'done'}
  json={() => run.record('simulateBlocks')}
/>
