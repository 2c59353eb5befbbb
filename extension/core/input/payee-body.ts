import { InputError } from './errors.ts'
import { isAmountCell } from './payee-cells.ts'
import { amountColumnOf, isHeader, namesPayee, readHeader, type Columns } from './payee-columns.ts'
import { UnclearError, type Reading } from './payee-reading.ts'
import { isAddressCell, mentionsAddress, splitAlone, type Row } from './payee-rows.ts'
import { isOtherUnit, isSymbol, namesOtherUnit, type Asset } from './payee-units.ts'

/** The rows to read, without titles and comments. `title` is the row above a list that has no header. */
export type Table = { header?: Row; title?: Row; body: Row[] }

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

/** A typed header need not use the separator of its rows. */
function inWords(row: Row): Row {
  return { ...row, cells: row.raw.trim().split(/[,;|\s]+/), delimiter: ' ' }
}

/** Whether a row heads the columns of `payment`, in whatever words. A title does not reach over both of them. */
function heads(row: Row, payment: Row, asset: Asset): boolean {
  const to = payment.cells.findIndex(isAddressCell)
  const overNumbers = row.cells.filter((_, index) => isAmountCell(payment.cells[index] ?? '', asset))
  if (to < 0 || !overNumbers.length) return false
  if (row.cells.some(namesPayee)) return true
  const isName = (cell = '') => /[\p{L}#№]/u.test(cell) && !/\d{4}/.test(cell)
  return row.delimiter !== ' ' && isName(row.cells[to]) && overNumbers.some(isName)
}

export function findTable(all: Row[], asset: Asset): Table {
  const isComment = (row: Row) => /^\s*("?#|\/\/)/.test(row.raw) && !isHeader(row, asset) && !couldBePayment(row, asset)
  const rows = all.filter((row) => !isComment(row))
  const start = rows.findIndex((row) => couldBePayment(row, asset))
  let header = rows.find((row) => isHeader(row, asset))
  if (!header && start >= 0) {
    const payment = splitAlone(rows[start]!)
    // What looks like a comment counts here, since a header may begin with the column "#".
    header = all
      .filter(
        (row) => row.line < payment.line && (!isComment(row) || row.cells[0] === '#' || row.cells.some(namesPayee)),
      )
      .map((row) => (payment.delimiter === row.delimiter && row.cells.length > 1 ? row : inWords(row)))
      .findLast((row) => heads(row, payment, asset))
    if (header && header.delimiter !== rows[start]!.delimiter) return { header, body: rows.slice(start) }
  }
  if (!header) return { title: rows[start - 1], body: start < 0 ? [] : rows.slice(start) }

  const { line, raw } = header
  const above = rows.filter((row) => row.line < line && mentionsAddress(row.raw))
  const below = rows.filter((row) => row.line > line && row.raw.trim().toLowerCase() !== raw.trim().toLowerCase())
  if (below[0] && isUnitsRow(below[0], asset)) below.shift()
  return { header, body: [...above, ...below] }
}

/** Whether the rows begin with 1, 2, 3 and so on, or with 0, 1, 2, and hold no other number. */
function isOnlyNumbered(body: Row[], asset: Asset): boolean {
  const rows = body.filter((row) => !isTotal(row)).map((row) => splitAlone(row).cells.filter(Boolean))
  const from = rows[0]?.[0] === '0' ? 0 : 1
  const counts = ([first = '', ...rest]: string[], index: number) =>
    first.replace(/[.)]$/, '') === `${from + index}` && !rest.some((cell) => isAmountCell(cell, asset))
  return rows.length > 1 && rows.every(counts)
}

/** The columns of a table, or null if each row has to be read by its content. */
export function columnsOf({ header, title, body }: Table, asset: Asset, reading: Reading): Columns | null {
  if (header && header.delimiter === body[0]?.delimiter) {
    return readHeader(header, asset, reading, body[0].cells.findIndex(isAddressCell))
  }
  // Spaces do not keep columns apart, so such a header only has to name an amount.
  if (header) amountColumnOf(header, asset, reading)
  else if (title && namesOtherUnit(title.raw, asset)) {
    throw new InputError(`Line ${title.line}: The heading names a unit that is not ${asset.symbol}.`)
  } else if (reading.amountColumn === undefined && isOnlyNumbered(body, asset)) {
    const fault = 'The only numbers seem to count the rows. Add the amounts, or choose that column as the amount.'
    throw new UnclearError('amountColumn', `Line ${body[0]!.line}: ${fault}`)
  }
  return null
}
