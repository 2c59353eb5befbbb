import { InputError } from './errors.ts'
import { type Asset, isAmountCell, isOtherUnit, isSymbol } from './payee-cells.ts'
import { type Columns, readHeader } from './payee-columns.ts'
import { mentionsAddress, type Row, splitAlone } from './payee-rows.ts'

const DATE_OR_YEAR = /^(\d{1,4}([./-])\d\d?\2\d{1,4}(?!\d)|(19|20)\d\d( [a-z]{5,}.*)?$)/i

export function isTotal({ raw }: Row): boolean {
  return !mentionsAddress(raw) && /^[\s",;|]*((grand )?total|sum|summe|gesamt)\b/i.test(raw)
}

/** "Alice, 5" is a payment that lacks its address. "Payroll, March 2031" is not. */
function couldBePayment(row: Row, asset: Asset): boolean {
  if (mentionsAddress(row.raw)) return true
  const words = splitAlone(row).cells
  const cells = row.cells.filter(Boolean).length > 1 ? row.cells : words.length <= 3 ? words.slice(1) : []
  return cells.some((cell) => isAmountCell(cell, asset) && !DATE_OR_YEAR.test(cell))
}

/** A row under the header that only says "ETH" or "(ETH)". */
function isUnitsRow(row: Row, asset: Asset): boolean {
  const [only, another] = row.cells.filter(Boolean).map((cell) => cell.replace(/^[([]|[)\]]$/g, ''))
  if (!only || another) return false
  if (isOtherUnit(only, asset)) throw new InputError(`Line ${row.line}: The amounts are not in ${asset.symbol}.`)
  return isSymbol(only, asset)
}

/** The rows to read, without titles, comments and headers, and the columns if a header names them. */
export function findBody(all: Row[], asset: Asset): { body: Row[]; columns: Columns | null } {
  const isComment = (row: Row) =>
    /^\s*("?#|\/\/)/.test(row.raw) && !readHeader(row, asset.symbol) && !couldBePayment(row, asset)
  const rows = all.filter((row) => !isComment(row))
  for (const [index, row] of rows.entries()) {
    const columns = readHeader(row, asset.symbol)
    if (!columns) continue
    const header = row.raw.trim().toLowerCase()
    const above = rows.slice(0, index).filter(({ raw }) => mentionsAddress(raw))
    const below = rows.slice(index + 1).filter(({ raw }) => raw.trim().toLowerCase() !== header)
    if (below[0] && isUnitsRow(below[0], asset)) below.shift()
    return { body: [...above, ...below], columns }
  }

  const start = rows.findIndex((row) => couldBePayment(row, asset))
  if (start < 0) return { body: [], columns: null }
  // A header in other words is passed over like a title, but not the unit that it names.
  const heading = rows[start - 1]
  if (heading?.raw.match(/\p{L}+|\p{Sc}/gu)?.some((word) => isOtherUnit(word, asset))) {
    throw new InputError(`Line ${heading.line}: The heading names a unit that is not ${asset.symbol}.`)
  }
  return { body: rows.slice(start), columns: null }
}
