import Papa from 'papaparse'

// A spreadsheet set to another separator starts a new cell after a semicolon, tab or line break, even inside quotes.
// The look-ahead takes in earlier apostrophes, so that adding one can always be undone.
const CELL_START = String.raw`(^|[;\t\r\n])`
const FORMULA = String.raw`(?=(?:['"]|[^\S\t\r\n])*[=+\-@＝＋－＠])`
const UNGUARDED = new RegExp(CELL_START + FORMULA, 'g')
const GUARDED = new RegExp(`${CELL_START}'${FORMULA}`, 'g')

function guardFormula(cell: string): string {
  return /^-\d+(\.\d+)?$/.test(cell) ? cell : cell.replace(UNGUARDED, "$1'")
}

/** Removes the apostrophes that `writeCsv` put before what looks like a formula. */
export function unguardFormula(cell: string): string {
  return cell.replace(GUARDED, '$1')
}

/** CSV in which a spreadsheet runs no formula. The byte order mark makes Excel read it as UTF-8. */
export function writeCsv(rows: string[][]): string {
  const guarded = rows.map((row) => row.map(guardFormula))
  return `\ufeff${Papa.unparse(guarded, { quotes: true })}\r\n`
}
