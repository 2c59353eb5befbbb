import type { Address } from 'viem'
import { parseRecipient } from './address.ts'
import { parseChainId } from './chain-id.ts'
import { chainIdByName } from './chain-names.ts'
import { unguardFormula } from './csv.ts'
import { attempt, InputError } from './errors.ts'
import { decodeTextFile, MIB, requireSize } from './file-text.ts'
import { amountReader } from './payee-amounts.ts'
import { columnsOf, findTable, isTotal } from './payee-body.ts'
import { cellsByContent, cellsByHeader, isAmountCell, type Cells } from './payee-cells.ts'
import { isForeign } from './payee-columns.ts'
import { UnclearError, type Reading } from './payee-reading.ts'
import { mentionsAddress, readRows, splitAlone, type Row } from './payee-rows.ts'
import type { Asset } from './payee-units.ts'

export const MAX_PAYEES = 500
export const PAYEES_LIMIT = MIB
const FILE = { limit: PAYEES_LIMIT, what: 'payee list' }

export type Payee = { to: Address; amount: bigint; label: string; line: number; chainId: number | null }
export type RowProblem = { line: number; message: string; needs?: keyof Reading }

/** Every bad row of a list, one to a line of the message. */
export class PayeesError extends InputError {
  override name = 'PayeesError'
  readonly problems: RowProblem[]
  constructor(problems: RowProblem[]) {
    super(problems.map(({ line, message }) => `Line ${line}: ${message}`).join('\n'))
    this.problems = problems
  }
}

function readChain(cell: string): number {
  const id = chainIdByName(cell) ?? attempt(() => parseChainId(cell))
  if (typeof id !== 'number') throw new InputError('The network is not one that Twofold knows. Give its chain id.')
  return id
}

function toPayee(cells: Cells, line: number, asset: Asset, readAmount: (text: string) => bigint): Payee {
  const { coin = 'ETH' } = asset
  // An apostrophe in front is how spreadsheets are told to keep a cell as text.
  const [address, written] = [cells.to, cells.amount].map((cell) => cell.replace(/^'(?!.*'$)/, '')) as [string, string]
  const { to, chainId: prefixed, value } = parseRecipient(address, coin)
  if (value !== null && (asset.token || asset.symbol !== coin)) {
    throw new InputError(
      `The link asks for ${coin}, not ${asset.symbol === coin ? 'a token of that name' : asset.symbol}.`,
    )
  }
  if (!written && value === null) throw new InputError('The row has no amount, or it is not a number.')
  const amount = !written && value !== null ? value : readAmount(written)
  if (value !== null && value !== amount) throw new InputError('The link and the row give different amounts.')

  const chainId = cells.chain ? readChain(cells.chain) : prefixed
  if (prefixed !== null && prefixed !== chainId)
    throw new InputError('The address and the row name different networks.')
  return { to, amount, label: unguardFormula(cells.label), line, chainId }
}

/** A row of totals is left out only if it is the sum of the payments. */
function checkTotal(row: Row, payees: Payee[], asset: Asset, readAmount: (text: string) => bigint): void {
  const sum = payees.reduce((total, { amount }) => total + amount, 0n)
  const numbers = [...row.cells, ...splitAlone(row).cells].filter((cell) => isAmountCell(cell, asset))
  if (!numbers.some((cell) => attempt(() => readAmount(cell)) === sum)) {
    throw new InputError('The total is not the sum of the payments. Check the rows, or remove the total.')
  }
}

/**
 * The payments in typed lines or a CSV file. Either every row is understood or none is returned: a row that could be
 * a payment is never skipped. The caller checks each `chainId`.
 */
export function parsePayees(input: string | Uint8Array, asset: Asset, reading: Reading = {}): Payee[] {
  requireSize(input.length, FILE)
  const text = typeof input === 'string' ? input : decodeTextFile(input, FILE)
  // The markup of rich text would be taken for titles and labels.
  if (text.startsWith('{\\rtf')) throw new InputError('The list is rich text (RTF). Save it as plain text or CSV.')
  const rows = readRows(text)
  const table = findTable(rows, asset)
  const { body } = table
  const payments = body.filter((row) => !isTotal(row))
  if (!payments.length) throw new InputError('The list has no payees. Write one to a line, like 0x…, 1.5, label.')
  if (payments.length > MAX_PAYEES) {
    throw new InputError(`The list has ${payments.length} rows. Pay at most ${MAX_PAYEES} payees at a time.`)
  }

  const columns = columnsOf(table, asset, reading)
  const problems: RowProblem[] = []
  function orNote<T>({ line }: Pick<Row, 'line'>, read: () => T): T[] {
    const result = attempt(read)
    if (!(result instanceof InputError)) return [result]
    problems.push({ line, message: result.message, needs: result instanceof UnclearError ? result.needs : undefined })
    return []
  }

  const read = payments.flatMap((row) =>
    orNote(row, () => {
      // Two stray quotes make one cell of the lines between them, and would hide the payments there.
      const swallows = row.cells.some((cell) => cell.split('\n').slice(1).some(mentionsAddress))
      if (row.badQuotes || swallows) throw new InputError('A quote is not closed, so this row runs into the next.')
      return {
        line: row.line,
        ...(columns
          ? cellsByHeader(row, columns, asset)
          : cellsByContent(splitAlone(row), asset, reading.amountColumn)),
      }
    }),
  )
  const amounts = read.map(({ amount }) => amount)
  // Spreadsheets that write a decimal comma save with semicolons, and every spreadsheet copies with tabs.
  const mayGroupByDot =
    payments.some((row) => /[;\t|]/.test(splitAlone(row).delimiter)) || (!!columns && isForeign(columns))
  const readAmount = amountReader(amounts, asset, reading, mayGroupByDot)
  // Where an amount is left out, another number of the row must not take its place.
  const model = read.find(({ offset }) => offset !== undefined)
  const payees = read.flatMap((cells) =>
    orNote(cells, () => {
      if (model && cells.offset !== undefined && cells.offset !== model.offset) {
        throw new InputError(`The number is in another column than on line ${model.line}. Put the amounts in one.`)
      }
      return toPayee(cells, cells.line, asset, readAmount)
    }),
  )
  if (!problems.length)
    for (const row of body.filter(isTotal)) orNote(row, () => checkTotal(row, payees, asset, readAmount))
  if (problems.length) throw new PayeesError(problems.sort((a, b) => a.line - b.line))
  return payees
}
