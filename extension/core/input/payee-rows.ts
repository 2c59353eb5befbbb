import Papa from 'papaparse'
import { InputError } from './errors.ts'

/** A row that is not empty. `line` counts from 1, and `raw` is the row as written. */
export type Row = { line: number; cells: string[]; raw: string; delimiter: string; badQuotes: boolean }

/** The comma is last, since it may also be a decimal mark. */
const DELIMITERS = ['\t', ';', '|', ',']
const MAX_ROWS = 5000
/** With the empty ones, of which a spreadsheet may save a whole old-style sheet: 65,536. */
const MAX_LINES = 70_000
const MAX_COLUMNS = 256
const MAX_ROW_LENGTH = 8192
/** A code fence, or the rule under a table's header. */
const MARKDOWN = /^```\w*\s*$|^[|: ]*---[-|:\s]*$/

const visible = (text: string) => text.replace(/\p{Default_Ignorable_Code_Point}/gu, '').normalize('NFKC')

/** Whether a cell is meant as an address, valid or not. */
export function isAddressCell(cell: string): boolean {
  return /^['"“‘]?(ethereum:[^\s,;|]+|([\w-]+:){0,2}(0x[^\s,;|=:]{6,}|[\da-f]{38,}))$|^[\w.-]+\.eth$/i.test(
    visible(cell),
  )
}

/** Whether there is an address, or the start of one, anywhere in a text. */
export function mentionsAddress(text: string): boolean {
  return /0x[\da-f]{4}|[\da-f]{30}|\w\.eth\b/i.test(visible(text))
}

function split(text: string, delimiter: string, firstLine: number): Row[] {
  const rows: Row[] = []
  let line = firstLine
  let start = 0
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }, parser) {
      const raw = text.slice(start, meta.cursor)
      const cells = data.map((cell) => cell.trim())
      if (cells.some((cell) => visible(cell).trim()) && !MARKDOWN.test(raw)) {
        rows.push({ line, cells, raw, delimiter, badQuotes: errors.length > 0 })
      }
      line += raw.split('\n').length - 1
      start = meta.cursor
      if (rows.length > MAX_ROWS) parser.abort()
    },
  })
  return rows
}

/** Spaces after a separator would hide the quote that opens the next cell. */
const tighten = (text: string, delimiter: string) =>
  text.replace(new RegExp(`"(?:[^"]|"")*"|(?<=^|[${delimiter}]) +(?=")`, 'gm'), (match) => match.trimStart())

const isSplit = (row: Row) => row.cells.length > 1 && row.cells.some(isAddressCell)

/** Of the ways to split a text, the one that sets an address apart in most rows. */
function bestSplit(text: string, delimiters: string[], firstLine: number): Row[] {
  const score = (rows: Row[]) => rows.filter(isSplit).length + (rows.some((row) => row.cells.length > 1) ? 0.5 : 0)
  return delimiters
    .map((delimiter) => split(tighten(text, delimiter), delimiter, firstLine))
    .reduce((best, rows) => (score(rows) > score(best) ? rows : best))
}

export function readRows(input: string): Row[] {
  const text = input.replace(/^\ufeff+/, '').replace(/\r\n?|[\u0085\u2028\u2029]/g, '\n')
  const lines = text.split('\n')
  if (lines.length > MAX_LINES) throw new InputError('The list has too many lines. Remove the empty ones.')
  const long = lines.findIndex((line) => line.length > MAX_ROW_LENGTH)
  if (long >= 0) throw new InputError(`Line ${long + 1} is too long: over ${MAX_ROW_LENGTH} characters.`)
  const [directive, named] = /^"?sep=([,;|\t])"?[,;\t ]*\n/i.exec(text) ?? []
  const rows = directive ? bestSplit(text.slice(directive.length), [named!], 2) : bestSplit(text, DELIMITERS, 1)
  if (rows.length > MAX_ROWS) throw new InputError('The list has too many rows. Pay at most 500 payees at a time.')
  const wide = rows.find(({ cells }) => cells.findLastIndex(Boolean) >= MAX_COLUMNS)
  if (wide) throw new InputError(`Line ${wide.line} has more than ${MAX_COLUMNS} columns.`)
  return rows
}

/** Typed lines need not agree on a separator: one that the list's own does not split gets a second try, alone. */
export function splitAlone(row: Row): Row {
  if (isSplit(row)) return row
  const raw = row.raw.replace(/^\s*(\d+[.)]|[-*•])\s+(?=0x)/i, '')
  const [again] = bestSplit(raw, DELIMITERS, row.line)
  if (again && isSplit(again)) return again
  const words = raw.trim().split(/(?<=[\da-f]{38}) ?[=:]\s*|[,;]?\s+/i)
  return { ...row, cells: words, delimiter: ' ' }
}
