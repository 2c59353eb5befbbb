import type { Plugin } from 'chart.js'

type Box = { left: number; top: number; right: number; bottom: number }

const HEIGHT = 13
const GAP = 8

const overlap = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
const inside = (a: Box, b: Box) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom

/** Writes each point's label on a free side of it. Where no side is free, the tooltip and the data table have it. */
export function pointLabels(color: string): Plugin {
  return {
    id: 'point-labels',
    afterDatasetsDraw(chart) {
      const { ctx, chartArea } = chart
      const points = chart.getSortedVisibleDatasetMetas().flatMap(({ data, index }) =>
        data.map(({ x, y }, i) => ({
          x,
          y,
          label: (chart.data.datasets[index]!.data[i] as { label?: string }).label,
        })),
      )
      const taken: Box[] = points.map(({ x, y }) => ({ left: x - 5, right: x + 5, top: y - 5, bottom: y + 5 }))
      ctx.save()
      Object.assign(ctx, { fillStyle: color, font: `11px ${getComputedStyle(chart.canvas).fontFamily}` })
      Object.assign(ctx, { textAlign: 'left', textBaseline: 'middle' })
      for (const { x, y, label } of points) {
        if (!label) continue
        const { width } = ctx.measureText(label)
        const corners = [
          [x + GAP, y - HEIGHT / 2],
          [x - GAP - width, y - HEIGHT / 2],
          [x - width / 2, y - GAP - HEIGHT],
          [x - width / 2, y + GAP],
        ] as const
        const box = corners
          .map(([left, top]) => ({ left, top, right: left + width, bottom: top + HEIGHT }))
          .find((box) => inside(box, chartArea) && !taken.some((other) => overlap(box, other)))
        if (!box) continue
        taken.push(box)
        ctx.fillText(label, box.left, box.top + HEIGHT / 2)
      }
      ctx.restore()
    },
  }
}
