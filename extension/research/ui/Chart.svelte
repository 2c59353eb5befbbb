<!-- A chart, with a description for screen readers and its figures as a table. Bars are drawn horizontally. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity'
  import { categoriesOf, drawChart, type ChartData } from './chart.ts'
  import DataTable from './DataTable.svelte'
  import type { Column } from './table.ts'

  interface Props extends ChartData {
    title: string
    description: string
    /** In pixels. A bar chart grows with its bars by default. */
    height?: number
  }

  let { title, description, kind, x, y, series, categories, height }: Props = $props()
  let canvas = $state<HTMLCanvasElement>()
  let showData = $state(false)

  const dark = new MediaQuery('prefers-color-scheme: dark')
  const pixels = $derived(
    height ?? (kind === 'bar' ? 100 + categoriesOf(series).length * (12 + 9 * series.length) : 360),
  )
  const rows = $derived(series.flatMap(({ label, points }) => points.map((point) => ({ ...point, series: label }))))
  const columns: Column<(typeof rows)[number]>[] = $derived([
    { label: 'Series', value: (row) => row.series, note: (row) => row.label },
    { label: x.label, value: (row) => row.x },
    { label: y.label, value: (row) => row.y },
  ])

  $effect(() => canvas && drawChart(canvas, { kind, x, y, series, categories }, dark.current))
</script>

<figure class="stack tight">
  <figcaption class="label">{title}</figcaption>
  <div class="plot" role="img" aria-label="{title}. {description}" style:height="{pixels}px">
    <canvas bind:this={canvas}></canvas>
  </div>
  <details bind:open={showData}>
    <summary class="small">Figures of this chart</summary>
    {#if showData}<DataTable caption={title} hideCaption {columns} {rows} />{/if}
  </details>
</figure>

<style>
  .plot {
    position: relative;
  }
  /* Out of the flow, so that the canvas's last size cannot keep its box from shrinking. */
  canvas {
    position: absolute;
  }
</style>
