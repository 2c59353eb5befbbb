import { InputError } from './errors.ts'
import { mentionsAddress, type Row } from './payee-rows.ts'

/** Indices of a header's columns. `labels` may be several: a name and a note. */
export type Columns = {
  header: Row
  to: number
  amount: number
  labels: number[]
  chain?: number
  unit?: number
  token?: number
}

const ADDRESS = /\b(address|addr|adresse|adres|direccion|endereco|indirizzo)\b/
const NOT_THE_PAYEE = /\b(from|sender|token|contract|e?mail|street|postal|home|billing)\b/
const PARTY = /^(to|recipient|receiver|payee|beneficiary|destination|wallet|account|empfanger)s?$/
const AMOUNT = /^(amounts?|value|sum|total|qty|quantity|payment|betrag|montant|importe|importo|valor|bedrag)$/
const FILLER = /^(in|to|of|en|em|pay|send|due|token|tokens|transfer)$/
const LABEL = /\b(label|name|note|notes|memo|comment|description|message|reference|nom|nome|nombre)\b/

/** Lower-case words without accents or punctuation, from `walletAddress` or `Amount (ETH)`. */
function normalName(cell: string): string {
  const spaced = cell.replace(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, ' ').normalize('NFKD')
  const words = spaced.replace(/\p{M}|\p{Default_Ignorable_Code_Point}/gu, '').match(/[\p{L}\d]+|\p{Sc}/gu)
  return words?.join(' ').toLowerCase() ?? ''
}

/** The columns that a row names, or null if it is no header. */
export function readHeader(header: Row, symbol: string): Columns | null {
  if (mentionsAddress(header.raw)) return null
  const names = header.cells.map(normalName)
  const all = (test: (name: string) => boolean) => names.flatMap((name, index) => (name && test(name) ? [index] : []))
  const unit = normalName(symbol)
  const isOurs = (word: string) => unit.split(' ').includes(word) || (symbol === 'ETH' && word === 'ether')

  const addresses = all((name) => ADDRESS.test(name) && !NOT_THE_PAYEE.test(name))
  const parties = all((name) => PARTY.test(name))
  const payees = addresses.length ? addresses : parties
  const sums = all((name) => name === unit || name.split(' ').some((word) => AMOUNT.test(word)))
  if (!payees.length || !sums.length) return null

  const refuse = (fault: string) => new InputError(`Line ${header.line}: ${fault}`)
  const words = (index: number) => names[index]!.split(' ')
  const fitting = sums.filter((index) => words(index).every((w) => AMOUNT.test(w) || FILLER.test(w) || isOurs(w)))
  const explicit = fitting.filter((index) => words(index).some(isOurs))
  const amounts = explicit.length ? explicit : fitting
  if (!amounts.length) throw refuse(`The amount column is not in ${symbol}. If it is, name it "amount".`)
  if (amounts.length > 1) throw refuse('Several columns could be the amount. Keep one.')
  if (payees.length > 1) throw refuse('Several columns could be the address. Keep one.')

  return {
    header,
    to: payees[0]!,
    amount: amounts[0]!,
    labels: all((name) => LABEL.test(name) || (addresses.length > 0 && PARTY.test(name))),
    chain: all((name) => /^(chain|network)( ?id)?$/.test(name))[0],
    unit: all((name) => /^(token|asset|currency|coin|unit|(token )?symbol|wahrung|devise)$/.test(name))[0],
    token: all((name) => /^(token|contract) ?(address|contract)$|^contract$/.test(name))[0],
  }
}
