import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
  Tooltip,
  type ChartConfiguration,
  type PointStyle,
  type Scale,
} from 'chart.js'
import { pointLabels } from './point-labels.ts'
import { formatValue } from './table.ts'

Chart.register(BarController, BarElement, ScatterController, LineElement, PointElement)
Chart.register(CategoryScale, LinearScale, LogarithmicScale, Legend, Tooltip)

export type Axis = { label: string; log?: boolean; min?: number; max?: number; suggestedMax?: number }
/** In a bar chart `x` is the category. `label` is written beside a point. */
export type Point = { x: number | string; y: number; label?: string }
export type Series = {
  label: string
  points: readonly Point[]
  dashed?: boolean
  markersOnly?: boolean
  /** The index of the series whose colour this one shares, for a measured and a predicted curve of one thing. */
  colorOf?: number
}
export type ChartData = {
  kind: 'bar' | 'line' | 'scatter'
  x: Axis
  y: Axis
  series: readonly Series[]
  /** The order of a bar chart's categories. Default: as they first appear. */
  categories?: readonly string[]
}

// Hues far apart for the common kinds of colour blindness; each has 3:1 or more against its theme's surface.
const LIGHT = ['#1f5fd0', '#d1600a', '#0b8767', '#b8478f', '#6b7280', '#8a7400', '#6d3fc4', '#0e86a8']
const DARK = ['#7ea6ff', '#ffa552', '#4fd1a5', '#f291cc', '#b4bac9', '#e3d04f', '#b79cff', '#5fd0ee']
const SHAPES: PointStyle[] = ['circle', 'rect', 'triangle', 'rectRot']

export function categoriesOf(series: readonly Series[]): string[] {
  return [...new Set(series.flatMap(({ points }) => points.map(({ x }) => String(x))))]
}

/** A logarithmic axis is labelled at powers of ten, and also at 2 and 5 while it spans little. */
function tickLabel(value: number, { log }: Axis, range: { min: number; max: number }): string | undefined {
  const leading = Number(value.toExponential(6).split('e')[0])
  const span = range.max / range.min
  if (log && span > 5 && !(span > 2000 ? [1] : [1, 2, 5]).includes(leading)) return undefined
  if (value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e9))
    return `${leading}e${value.toExponential(6).split('e')[1]}`
  return value.toLocaleString('en-US', { maximumSignificantDigits: 6 })
}

const LABEL_GAP = 10

/** Chart.js thins labels as if they were evenly spaced. On a logarithmic axis they are not. Powers of ten go first. */
function dropCrowdedTicks(axis: Scale): void {
  if (!axis.isHorizontal() || axis.type !== 'logarithmic') return
  const { ctx, min, max, ticks } = axis
  const width = axis.width - axis.paddingLeft - axis.paddingRight
  ctx.font = `${Chart.defaults.font.size}px ${Chart.defaults.font.family}`
  const boxes = ticks.map((tick) => ({
    tick,
    middle: (width * Math.log(tick.value / min)) / Math.log(max / min),
    half: (ctx.measureText(String(tick.label)).width + LABEL_GAP) / 2,
    rank: tick.value.toExponential(0).startsWith('1e') ? 0 : 1,
  }))
  const kept: typeof boxes = []
  for (const box of boxes.sort((a, b) => a.rank - b.rank)) {
    if (kept.every(({ middle, half }) => Math.abs(middle - box.middle) >= half + box.half)) kept.push(box)
  }
  axis.ticks = ticks.filter((tick) => kept.some((box) => box.tick === tick))
}

function configure(
  { kind, x, y, series, categories }: ChartData,
  style: CSSStyleDeclaration,
  dark: boolean,
): ChartConfiguration {
  const [text, muted, border] = ['--text', '--muted', '--border'].map((name) => style.getPropertyValue(name))
  const palette = dark ? DARK : LIGHT
  const bar = kind === 'bar'

  const scale = (axis: Axis, isAcross = false) => ({
    type: axis.log ? ('logarithmic' as const) : ('linear' as const),
    ...{ min: axis.min, max: axis.max, suggestedMax: axis.suggestedMax },
    title: { display: true, text: axis.label, color: muted },
    grid: { color: border },
    afterFit: dropCrowdedTicks,
    ticks: {
      color: muted,
      maxRotation: 0,
      autoSkip: !(axis.log && isAcross),
      autoSkipPadding: LABEL_GAP,
      callback(this: { min: number; max: number }, value: number | string) {
        return tickLabel(Number(value), axis, this)
      },
    },
  })

  const datasets = series.map(({ label, points, dashed, markersOnly, colorOf }, index) => {
    const color = palette[(colorOf ?? index) % palette.length]
    const line = kind === 'line' && !markersOnly
    return {
      label,
      data: points.map((point) => (bar ? { x: point.y, y: String(point.x) } : { ...point })),
      ...{ backgroundColor: color, borderColor: color, borderWidth: bar ? 0 : 2, borderDash: dashed ? [6, 4] : [] },
      ...{ showLine: line, pointStyle: bar ? 'rect' : SHAPES[index % SHAPES.length], pointHitRadius: 8 },
      pointRadius: !line ? 4.5 : points.length > 40 ? 0 : 2.5,
    }
  })

  // On a logarithmic axis a bar starts at the axis's minimum, which must lie well below the shortest bar.
  const least = Math.min(...series.flatMap(({ points }) => points.map(({ y }) => y)).filter((y) => y > 0))
  const barAxis = y.log && Number.isFinite(least) ? { min: 10 ** Math.floor(Math.log10(least / 1.5)), ...y } : y
  const names = {
    type: 'category',
    labels: categories ?? categoriesOf(series),
    ticks: { color: text, autoSkip: false },
    grid: { display: false },
  }

  return {
    type: bar ? 'bar' : 'scatter',
    data: { datasets },
    plugins: bar ? [] : [pointLabels(text!)],
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: bar ? 'y' : 'x',
      scales: bar ? { x: scale(barAxis, true), y: names } : { x: scale(x, true), y: scale(y) },
      plugins: {
        legend: { display: series.length > 1, labels: { color: text, usePointStyle: true, boxHeight: 8 } },
        tooltip: {
          callbacks: {
            label({ datasetIndex, dataIndex }) {
              const { label, points } = series[datasetIndex]!
              const point = points[dataIndex]!
              return `${point.label ?? label}: ${(bar ? [point.y] : [point.x, point.y]).map(formatValue).join(', ')}`
            },
          },
        },
      },
    },
  } as ChartConfiguration
}

/** Draws a chart in the colours of the page. Returns the function that removes it. */
export function drawChart(canvas: HTMLCanvasElement, data: ChartData, dark: boolean): () => void {
  const style = getComputedStyle(canvas)
  Chart.defaults.font.family = style.fontFamily
  const chart = new Chart(canvas, configure(data, style, dark))
  return () => chart.destroy()
}
