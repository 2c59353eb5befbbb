import { parseAmount } from './amount.ts'
import { attempt, InputError } from './errors.ts'
import type { Columns } from './payee-columns.ts'
import { isAddressCell, mentionsAddress, type Row } from './payee-rows.ts'

/** What is being paid. `token` is its contract, for lists that name one. `coin` is the network's, by default ETH. */
export type Asset = { decimals: number; symbol: string; token?: string; coin?: string }

/** A row's cells by role, not yet parsed. `offset` is from the address's column to the amount's, where guessed. */
export type Cells = { to: string; amount: string; label: string; chain: string; offset?: number }

const UNITS = /^(w?eth|ether|g?wei|usd[ct]?|x?dai|pol|matic|bnb|avax|eurc?|gbp|w?btc|dollars?|euros?|\p{Sc})$/iu
const MULTIPLIERS = /^(k|m|mio|thousand|million|%)$/i
const SPLIT_NUMBER = 'The comma is ambiguous: it could be inside the amount or end it. Write the amount with a dot.'

export const isSymbol = (text: string, { symbol }: Asset): boolean =>
  text.toLowerCase() === symbol.toLowerCase() || (symbol === 'ETH' && /^ether$/i.test(text))

export function isOtherUnit(word: string, asset: Asset): boolean {
  return UNITS.test(word) && !isSymbol(word, asset)
}

/** Whether a cell is meant as an amount, valid or not. */
export function isAmountCell(cell: string, { decimals, symbol }: Asset): boolean {
  if (!/\p{Nd}/u.test(cell) || isAddressCell(cell)) return false
  if (/^[\p{Sc}\p{Cf} '"(+\-−.,]*\p{Nd}/u.test(cell)) return true
  return typeof attempt(() => parseAmount(cell, decimals, symbol)) === 'bigint'
}

/** Whether an unquoted comma may have cut one number in two, as in `0x…,1,5`. */
function mayBeSplit(row: Row, index: number, { symbol }: Asset): boolean {
  const [amount = '', next = ''] = row.cells.slice(index)
  const rest = next.replace(/^\p{Nd}[\p{Nd}.]* ?/u, '')
  if (row.delimiter !== ',' || rest === next || (rest && rest.toLowerCase() !== symbol.toLowerCase())) return false
  const isWhole = !amount.includes('.') || /^[1-9]\d{0,2}(\.\d{3})+$/.test(amount)
  return isWhole && row.raw.replace(/, +/g, ',').includes(`${amount},${next}`)
}

/** The roles that a header gives. */
export function cellsByHeader(row: Row, columns: Columns, asset: Asset): Cells {
  const at = (index?: number) => row.cells[index ?? -1] ?? ''
  const names = columns.header.cells
  // A full row in which a named column of numbers follows the amount is what it seems. Free text may be left out.
  const next = columns.amount + 1
  const isFull = row.cells.length === names.length && names.at(-1) && (row.cells.at(-1) || next === names.length - 1)
  const lastMayBeLeftOut = columns.labels.includes(names.length - 1)
  if (mayBeSplit(row, columns.amount, asset) && (!isFull || lastMayBeLeftOut)) throw new InputError(SPLIT_NUMBER)
  if (row.cells.slice(names.length).some(Boolean)) {
    throw new InputError('The row has more cells than the header. Put quotes around text that holds a separator.')
  }

  const isToken = (cell: string) => cell.toLowerCase() === asset.token?.toLowerCase()
  const [unit, token] = [at(columns.unit), at(columns.token)]
  if ((unit && !isSymbol(unit, asset) && !isToken(unit)) || (token && !isToken(token))) {
    throw new InputError(`The row is not in ${asset.symbol}. Pay one asset at a time.`)
  }
  const label = columns.labels.map(at).filter(Boolean).join(', ')
  return { to: at(columns.to), amount: at(columns.amount), label, chain: at(columns.chain) }
}

/** "2031 bonus" after an address and an amount, where it cannot be the rest of that amount or another one. */
function isNumberedLabel(cell: string, row: Row, asset: Asset): boolean {
  const [to = '', amount = '', label] = row.cells
  if (row.delimiter === ' ' || label !== cell || !isAddressCell(to) || !isAmountCell(amount, asset)) return false
  const words = cell.match(/\p{L}{2,}|\p{Sc}/gu) ?? []
  if (!words.length || words.some((word) => UNITS.test(word) || isSymbol(word, asset))) return false
  return row.delimiter !== ',' || row.raw.includes(`"${cell}`) || /^(\d*\.\d\d?|0\.\d+)$/.test(amount)
}

/** Without a header, the one cell like an address and the one like a number. The rest is the label. */
export function cellsByContent(row: Row, asset: Asset): Cells {
  const cells = row.cells.filter(Boolean)
  const addresses = cells.filter(isAddressCell)
  const amounts = cells.filter((cell) => isAmountCell(cell, asset) && !isNumberedLabel(cell, row, asset))
  const rest = cells.filter((cell) => !addresses.includes(cell) && !amounts.includes(cell))
  if (addresses.length > 1 || (addresses.length && rest.some(mentionsAddress))) {
    throw new InputError('The row has more than one address. Put each payee on a line of its own.')
  }
  if (!addresses.length) throw new InputError('The row has no address. Write it like 0x…, 1.5, label.')
  if (amounts.length > 1) {
    if (mayBeSplit(row, row.cells.indexOf(amounts[0]!), asset)) throw new InputError(SPLIT_NUMBER)
    throw new InputError('The row is ambiguous: it has more than one number. Add a header row: address, amount, label.')
  }

  // "5 USDC" must not become 5 ETH with the label USDC.
  const [amount = ''] = amounts
  const place = cells.indexOf(amount)
  const beside = amount ? [cells[place - 1], cells[place + 1]].filter((cell) => rest.includes(cell!)) : []
  const isUnit = (cell = '') =>
    UNITS.test(cell) || MULTIPLIERS.test(cell) || (row.delimiter === ' ' && /^[a-z]{0,3}[A-Z]{2,6}(\.e)?$/.test(cell))
  if (beside.some((cell) => isUnit(cell) && !isSymbol(cell!, asset))) {
    throw new InputError(`The amount is not in ${asset.symbol}. If that word is a label, add a header row.`)
  }
  const label = rest.filter((cell) => !(beside.includes(cell) && isSymbol(cell, asset)))
  const to = addresses[0]!
  const offset = amount ? row.cells.indexOf(amount) - row.cells.indexOf(to) : undefined
  return { to, amount, label: label.join(row.delimiter === ' ' ? ' ' : ', '), chain: '', offset }
}
