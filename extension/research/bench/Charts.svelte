<script lang="ts">
  import Card from '../../pages/ui/Card.svelte'
  import type { MeasuredRow } from '../measure/row.ts'
  import { OPERATIONS } from '../schemes/contender.ts'
  import Chart from '../ui/Chart.svelte'
  import type { Statistic } from './figures.ts'
  import { chartName } from './names.ts'

  let { rows, statistic }: { rows: MeasuredRow[]; statistic: Statistic } = $props()

  const NAMES = { keygen: 'Keygen', sign: 'Sign', verify: 'Verify' }

  const times = $derived(
    OPERATIONS.map((operation) => ({
      label: NAMES[operation],
      points: rows.flatMap((row) => (row[operation] ? { x: chartName(row), y: row[operation][statistic] } : [])),
    })),
  )

  const tradeOff = $derived(
    [...new Set(rows.map(({ family }) => family))].map((family) => ({
      label: family,
      points: rows
        .filter((row) => row.family === family)
        .map((row) => ({ x: Math.round(row.signatureBytes), y: row.verify[statistic], label: chartName(row) })),
    })),
  )

  /** Logarithmic where the values span more than a factor of ten, else linear from zero. */
  function axis(label: string, values: number[]) {
    const [least, most] = [Math.min(...values), Math.max(...values)]
    if (most <= 10 * least) return { label, min: 0, suggestedMax: 1.2 * most }
    return { label: `${label}, logarithmic`, log: true, suggestedMax: 1.5 * most }
  }
</script>

<Card title="Charts">
  <Chart
    kind="bar"
    title="Time per operation"
    description="The {statistic} time of key generation, signing and verification for each of {rows.length} rows."
    x={{ label: 'Scheme' }}
    y={axis(
      `Time (ms, ${statistic})`,
      times.flatMap(({ points }) => points.map(({ y }) => y)),
    )}
    categories={rows.map(chartName)}
    series={times}
  />
  <Chart
    kind="scatter"
    title="Signature size against verification time"
    description="One point for each row. Points at the lower left have small signatures that verify quickly."
    x={axis(
      'Signature (B)',
      rows.map((row) => row.signatureBytes),
    )}
    y={axis(
      `Verification (ms, ${statistic})`,
      rows.map((row) => row.verify[statistic]),
    )}
    height={rows.length > 12 ? 520 : 380}
    series={tradeOff}
  />
</Card>
