import { InputError } from './errors.ts'
import { UnclearError, type Reading } from './payee-reading.ts'
import { mentionsAddress, type Row } from './payee-rows.ts'
import { namesOtherUnit, type Asset } from './payee-units.ts'

/** Indices of a header's columns. `labels` may be several: a name and a note. */
export type Columns = {
  header: Row
  to: number
  amount: number
  labels: number[]
  chain?: number
  /** Those that name a row's asset, by its symbol or its contract. */
  assets: number[]
  /** The `token_type` of a Safe airdrop file: native, erc20 or nft. */
  kind?: number
}

const ADDRESS = /\b(address|addr|adresse|adres|direccion|endereco|indirizzo|osoite)\b/
const NOT_THE_PAYEE = /\b(from|sender|token|contract|e?mail|street|postal|home|billing)\b/
const PARTY = /^(to|recipient|receiver|payee|beneficiary|destination|wallet|account|empfanger)s?$/
const ENGLISH_AMOUNT = /^(amounts?|value|sum|total|qty|quantity|payment|payout)$/
/** These languages write a decimal comma. */
const FOREIGN_AMOUNT = /^(betrag|summe|montant|importe|importo|monto|valor|bedrag|kwota|maara)$/
const ASSET = /^(token|asset|currency|coin|unit|(token )?symbol|ticker|wahrung|devise)$/
const CONTRACT = /^(token|asset|contract) ?(address|contract)$|^(token )?contract( address)?$/
const FILLER = /^(in|to|of|en|em|pay|send|due|token|tokens|transfer)$/
const LABEL = /\b(label|name|note|notes|memo|comment|description|message|reference|nom|nome|nombre|nimi)\b/

/** Lower-case words without accents or punctuation, from `walletAddress` or `Amount (ETH)`. */
function normalName(cell: string): string {
  const spaced = cell.replace(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, ' ').normalize('NFKD')
  const words = spaced.replace(/\p{M}|\p{Default_Ignorable_Code_Point}/gu, '').match(/[\p{L}\d]+|\p{Sc}/gu)
  return words?.join(' ').toLowerCase() ?? ''
}

const isAmountWord = (word: string) => ENGLISH_AMOUNT.test(word) || FOREIGN_AMOUNT.test(word)
const isAddressName = (name: string) => ADDRESS.test(name) && !NOT_THE_PAYEE.test(name)

export function namesPayee(cell: string): boolean {
  const name = normalName(cell)
  return isAddressName(name) || PARTY.test(name)
}

function namesSum(cell: string, { symbol }: Asset): boolean {
  const name = normalName(cell)
  return !!name && !namesPayee(cell) && (name === normalName(symbol) || name.split(' ').some(isAmountWord))
}

/** Whether a row names both a payee's column and an amount's. */
export function isHeader({ raw, cells }: Row, asset: Asset): boolean {
  return !mentionsAddress(raw) && cells.some(namesPayee) && cells.some((cell) => namesSum(cell, asset))
}

/** Whether the amounts are headed in a language in which 1.250 is more than a thousand. */
export function isForeign({ header, amount }: Columns): boolean {
  return normalName(header.cells[amount] ?? '')
    .split(' ')
    .some((word) => FOREIGN_AMOUNT.test(word))
}

/** The column that the header calls the amount, or the one that the user chose. No other is ever taken. */
export function amountColumnOf({ cells, line }: Row, asset: Asset, { amountColumn }: Reading): number {
  const { symbol } = asset
  if (amountColumn !== undefined) {
    if (!namesOtherUnit(cells[amountColumn] ?? '', asset)) return amountColumn
    throw new InputError(
      `Line ${line}: That column is headed by a unit that is not ${symbol}. Choose that asset, or another column.`,
    )
  }
  const unclear = (fault: string) => new UnclearError('amountColumn', `Line ${line}: ${fault}`)
  const isOurs = (word: string) =>
    normalName(symbol).split(' ').includes(word) || (symbol === 'ETH' && word === 'ether')
  const words = (index: number) => normalName(cells[index]!).split(' ')
  const sums = [...cells.keys()].filter((index) => namesSum(cells[index]!, asset))
  const fitting = sums.filter((index) => words(index).every((w) => isAmountWord(w) || FILLER.test(w) || isOurs(w)))
  const explicit = fitting.filter((index) => words(index).some(isOurs))
  const [amount, another] = explicit.length ? explicit : fitting
  if (another !== undefined) throw unclear('Several columns could be the amount. Choose one.')
  if (amount !== undefined) return amount
  if (sums.length) throw unclear(`The amount column is not in ${symbol}. If it is, choose it, or name it "amount".`)
  if (cells.some((cell) => namesOtherUnit(cell, asset))) {
    throw unclear(`The header names a unit that is not ${symbol}. Choose that asset, or a column that is in ${symbol}.`)
  }
  throw unclear(`The header names no amount in ${symbol}. Choose the amount column, or name it "amount".`)
}

/** The columns that a header names. `addressAt` is where the rows have their address, if the header does not say. */
export function readHeader(header: Row, asset: Asset, reading: Reading, addressAt?: number): Columns {
  const names = header.cells.map(normalName)
  const all = (test: (name: string) => boolean) => names.flatMap((name, index) => (name && test(name) ? [index] : []))
  const amount = amountColumnOf(header, asset, reading)
  const addresses = all(isAddressName)
  const payees = addresses.length ? addresses : all((name) => PARTY.test(name))
  if (payees.length > 1 && reading.addressColumn === undefined) {
    throw new UnclearError('addressColumn', `Line ${header.line}: Several columns could be the address. Choose one.`)
  }
  const to = reading.addressColumn ?? payees[0] ?? addressAt!
  const others = (test: (name: string) => boolean) => all(test).filter((index) => index !== to && index !== amount)
  return {
    header,
    to,
    amount,
    labels: others((name) => LABEL.test(name) || PARTY.test(name)),
    chain: others((name) => /^(chain|network)( ?id)?$/.test(name))[0],
    assets: others((name) => ASSET.test(name) || CONTRACT.test(name)),
    kind: others((name) => /^(token|asset) ?(type|standard)$/.test(name))[0],
  }
}
