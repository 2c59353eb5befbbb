import { attempt } from './errors.ts'
import { findTable, isTotal } from './payee-body.ts'
import { isAmountCell } from './payee-cells.ts'
import { UnclearError, type Reading } from './payee-reading.ts'
import { isAddressCell, readRows, splitAlone } from './payee-rows.ts'
import type { Asset } from './payee-units.ts'
import { parsePayees, PayeesError } from './payees.ts'

export type Column = { index: number; heading: string; holds: 'addresses' | 'numbers' }

/** What the user is asked about a list, with its rows as they were written and the columns to choose from. */
export type Choices = { asked: (keyof Reading)[]; columns: Column[]; rows: { line: number; cells: string[] }[] }

function needsOf(outcome: unknown): (keyof Reading)[] {
  if (outcome instanceof UnclearError) return [outcome.needs]
  return outcome instanceof PayeesError ? outcome.problems.flatMap(({ needs }) => needs ?? []) : []
}

/** Null if the list leaves nothing to choose. A question stays once `reading` answers it, and may bring up the next. */
export function choicesFor(text: string, asset: Asset, reading: Reading): Choices | null {
  const answered = (Object.keys(reading) as (keyof Reading)[]).filter((key) => reading[key] !== undefined)
  const asked = [...new Set([...answered, ...needsOf(attempt(() => parsePayees(text, asset, reading)))])]
  if (!asked.length) return null

  const { header, body } = findTable(readRows(text), asset)
  const rows = body.filter((row) => !isTotal(row)).map(splitAlone)
  const width = Math.max(...rows.map(({ cells }) => cells.findLastIndex(Boolean) + 1))
  const columns = Array.from({ length: width }).flatMap((_, index): Column[] => {
    const heading = header?.cells[index] ?? ''
    const cells = rows.map((row) => row.cells[index] ?? '')
    if (cells.some(isAddressCell)) return [{ index, heading, holds: 'addresses' }]
    return cells.some((cell) => isAmountCell(cell, asset)) ? [{ index, heading, holds: 'numbers' }] : []
  })
  return { asked, columns, rows }
}
