import { parseAmount } from './amount.ts'
import { attempt, InputError } from './errors.ts'
import type { Columns } from './payee-columns.ts'
import { UnclearError } from './payee-reading.ts'
import { isAddressCell, mentionsAddress, type Row } from './payee-rows.ts'
import { isOtherUnit, isSymbol, type Asset } from './payee-units.ts'

/** A row's cells by role, not yet parsed. `offset` is from the address's column to the amount's, where guessed. */
export type Cells = { to: string; amount: string; label: string; chain: string; offset?: number }

const MULTIPLIERS = /^(k|m|mio|thousand|million|%)$/i
/** What lists put in a column of token contracts to mean the network's coin. */
const NO_CONTRACT = /^(0x0{40}|0xe{40}|native)$/i
const SPLIT_NUMBER = 'The comma is ambiguous: it could be inside the amount or end it. Write the amount with a dot.'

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

/** A row must be in the asset being paid. Where a list has a column for the token, an empty cell means the coin. */
function checkAsset({ cells }: Row, columns: Columns, asset: Asset): void {
  const { token, symbol, coin = 'ETH' } = asset
  const kind = cells[columns.kind ?? -1]?.toLowerCase() ?? ''
  if (/nft|721|1155/.test(kind)) throw new InputError(`The row is for an NFT, not ${symbol}. Send it on its own.`)
  const named = columns.assets.map((index) => cells[index] ?? '').filter(Boolean)
  const isOurs = (cell: string) =>
    isSymbol(cell, asset) || (token ? cell.toLowerCase() === token.toLowerCase() : NO_CONTRACT.test(cell))
  const fitsKind = !kind || (token ? /^(erc.?20|token)$/.test(kind) : kind === 'native' || isSymbol(kind, asset))
  if (!named.every(isOurs) || !fitsKind) throw new InputError(`The row is not in ${symbol}. Pay one asset at a time.`)
  if (token && columns.assets.length > 0 && named.length === 0) {
    throw new InputError(
      `The row names no token, which means ${coin}, so it is not in ${symbol}. Pay one asset at a time.`,
    )
  }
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

  checkAsset(row, columns, asset)
  const label = columns.labels.map(at).filter(Boolean).join(', ')
  return { to: at(columns.to), amount: at(columns.amount), label, chain: at(columns.chain) }
}

/** "2031 bonus" after an address and an amount, where it cannot be the rest of that amount or another one. */
function isNumberedLabel(cell: string, row: Row, asset: Asset): boolean {
  const [to = '', amount = '', label] = row.cells
  if (row.delimiter === ' ' || label !== cell || !isAddressCell(to) || !isAmountCell(amount, asset)) return false
  const words = cell.match(/\p{L}{2,}|\p{Sc}/gu) ?? []
  if (!words.length || words.some((word) => isOtherUnit(word, asset) || isSymbol(word, asset))) return false
  return row.delimiter !== ',' || row.raw.includes(`"${cell}`) || /^(\d*\.\d\d?|0\.\d+)$/.test(amount)
}

/** Without a header, the one cell like an address and the one like a number, or the chosen one. The rest is the label. */
export function cellsByContent(row: Row, asset: Asset, amountColumn?: number): Cells {
  const cells = row.cells.filter(Boolean)
  const addresses = cells.filter(isAddressCell)
  const numbers = cells.filter((cell) => isAmountCell(cell, asset) && !isNumberedLabel(cell, row, asset))
  const rest = cells.filter((cell) => !addresses.includes(cell) && !numbers.includes(cell))
  if (addresses.length > 1 || (addresses.length && rest.some(mentionsAddress))) {
    throw new InputError('The row has more than one address. Put each payee on a line of its own.')
  }
  if (!addresses.length) throw new InputError('The row has no address. Write it like 0x…, 1.5, label.')
  const column = amountColumn ?? row.cells.indexOf(numbers[0] ?? '')
  const amount = row.cells[column] ?? ''
  if (numbers.length > 1 && mayBeSplit(row, column, asset)) throw new InputError(SPLIT_NUMBER)
  if (numbers.length > 1 && amountColumn === undefined) {
    throw new UnclearError(
      'amountColumn',
      'The row is ambiguous: it has more than one number. Choose the amount column, or add a header row.',
    )
  }

  // "5 USDC" must not become 5 ETH with the label USDC.
  const place = cells.indexOf(amount)
  const beside = amount ? [cells[place - 1], cells[place + 1]].filter((cell) => rest.includes(cell!)) : []
  const isUnit = (cell = '') =>
    isOtherUnit(cell, asset) ||
    MULTIPLIERS.test(cell) ||
    (row.delimiter === ' ' && /^[a-z]{0,3}[A-Z]{2,6}(\.e)?$/.test(cell))
  if (beside.some((cell) => isUnit(cell) && !isSymbol(cell!, asset))) {
    throw new InputError(`The amount is not in ${asset.symbol}. If that word is a label, add a header row.`)
  }
  const label = rest.filter((cell) => !(beside.includes(cell) && isSymbol(cell, asset)))
  const to = addresses[0]!
  const offset = amount ? column - row.cells.indexOf(to) : undefined
  return { to, amount, label: label.join(row.delimiter === ' ' ? ' ' : ', '), chain: '', offset }
}
