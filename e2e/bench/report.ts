import { ratioColumns, resultColumns } from '../../extension/research/bench/columns.ts'
import { citation } from '../../extension/research/bench/figures.ts'
import { gasColumns } from '../../extension/research/bench/gas-columns.ts'
import { PRESETS, type PresetId } from '../../extension/research/measure/presets.ts'
import { engineRatios } from '../../extension/research/measure/ratios.ts'
import { isMeasured, looksDisturbed } from '../../extension/research/measure/row.ts'
import type { Run } from '../../extension/research/run-file.ts'
import { environmentLine } from '../../extension/research/ui/environment.ts'
import { formatCount, formatDuration } from '../../extension/research/ui/format.ts'
import { cellNotes, cellText, type Column } from '../../extension/research/ui/table.ts'

export const MEMORY_LIMIT_BYTES = 512e6

export type Outcome = { preset: PresetId; run: Run; seconds: number; peakBytes?: number }

/** Padded, so that it reads in a terminal too. */
function markdownTable<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string {
  const padded = columns.map((column) => {
    const cells = rows.map((row) => {
      const notes = cellNotes(column, row).join('; ')
      return cellText(column, row) + (notes && ` (${notes})`)
    })
    const width = Math.max(4, column.label.length, ...cells.map((cell) => cell.length))
    const right = rows.some((row) => typeof column.value(row) === 'number')
    const pad = (cell: string) => (right ? cell.padStart(width) : cell.padEnd(width))
    return [pad(column.label), (right ? ':' : '').padStart(width, '-'), ...cells.map(pad)]
  })
  return padded[0]!.map((_, line) => `| ${padded.map((cells) => cells[line]).join(' | ')} |`).join('\n')
}

function conditions({ preset, run: { plan, environment, startedAt }, seconds, peakBytes }: Outcome): string {
  const limit = plan.maxSecondsPerScheme ? `, at most ${plan.maxSecondsPerScheme} s a row` : ''
  const memory = peakBytes
    ? `${formatCount(peakBytes / 1e6)} MB (limit ${MEMORY_LIMIT_BYTES / 1e6} MB)`
    : 'not measured'
  return [
    `${PRESETS[preset].name} preset, ${startedAt.slice(0, 10)}: ${environmentLine(environment)}.`,
    `${formatCount(plan.warmups)} warm-ups and ${formatCount(plan.runs)} runs${limit}, on messages of ${formatCount(plan.messageBytes)} bytes.`,
    `It took ${formatDuration(seconds)}. Peak memory: ${memory}.`,
  ].join('\n')
}

/** A run as Markdown. For the Engines preset that is the table of ratios alone. */
export function report(outcome: Outcome): string {
  const { preset, run } = outcome
  const { statistic, published } = PRESETS[preset]
  const ratios = engineRatios(run.rows)
  const parts = [conditions(outcome)]
  if (looksDisturbed(run.rows))
    parts.push('**The machine was busy during this run, so its means and speed-ups are too high.**')
  if (preset !== 'engines') {
    const columns = [
      ...resultColumns({ statistic, publication: published[0]! }),
      ...(preset === 'paper-000' ? gasColumns : []),
    ]
    const times = statistic === 'mean' ? 'means ± standard deviation' : 'medians, with quartiles'
    parts.push(`Times are ${times}. Figures marked "paper" are from other hardware: ${citation(published[0]!)}.`)
    if (run.rows.some(isMeasured)) parts.push(markdownTable(columns, run.rows.filter(isMeasured)))
  }
  if (ratios.length > 0) parts.push(markdownTable(ratioColumns, ratios))
  for (const row of run.rows) if (!isMeasured(row)) parts.push(`**${row.id} failed.** ${row.error}`)
  return `${parts.join('\n\n')}\n`
}
