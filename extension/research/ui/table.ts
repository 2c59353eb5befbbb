import { formatCount, formatMs } from './format.ts'

export type Cell = string | number | undefined

export type Column<Row> = {
  /** Unique in its table, with the unit if there is one. */
  label: string
  /** What is sorted and exported. */
  value(row: Row): Cell
  /** What is shown, if not the value itself. */
  text?(row: Row): string | undefined
  /** Smaller lines under it, such as a spread or a published figure. */
  note?(row: Row): string | (string | undefined)[] | undefined
  /** Aligns to the right. Default: whether the values are numbers. */
  numeric?: boolean
}

export type Sorting = { label: string; direction: 'ascending' | 'descending' }

const collator = new Intl.Collator('en', { numeric: true })

export function formatValue(value: Cell): string {
  if (typeof value !== 'number') return value ?? '–'
  if (value !== 0 && Math.abs(value) < 1e-5) return value.toExponential(2)
  return Number.isInteger(value) ? formatCount(value) : formatMs(value)
}

export function cellText<Row>(column: Column<Row>, row: Row): string {
  return column.text?.(row) ?? formatValue(column.value(row))
}

export function cellNotes<Row>(column: Column<Row>, row: Row): string[] {
  return [column.note?.(row)].flat().filter((note): note is string => Boolean(note))
}

/** Stable. Rows without a value come last in either direction. */
export function sortRows<Row>(rows: readonly Row[], column: Column<Row>, direction: Sorting['direction']): Row[] {
  const sign = direction === 'ascending' ? 1 : -1
  return rows.toSorted((first, second) => {
    const [a, b] = [column.value(first), column.value(second)]
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined)
    return sign * (typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b)))
  })
}

/** Ascending, descending, then back to the rows' own order. */
export function nextSorting(current: Sorting | undefined, label: string): Sorting | undefined {
  if (current?.label !== label) return { label, direction: 'ascending' }
  return current.direction === 'ascending' ? { label, direction: 'descending' } : undefined
}

/** The header, then each row's values. Nine digits keep all that was measured, without the noise of binary fractions. */
export function csvCells<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): string[][] {
  const plain = (value: Cell) =>
    String(typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(9)) : (value ?? ''))
  return [columns.map(({ label }) => label), ...rows.map((row) => columns.map((column) => plain(column.value(row))))]
}
