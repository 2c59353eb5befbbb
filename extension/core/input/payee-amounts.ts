import { parseAmount } from './amount.ts'
import { UnclearError, type Reading } from './payee-reading.ts'
import type { Asset } from './payee-units.ts'

const TWO_READINGS = /^\D*([1-9]\d{0,2})([.,])(\d{3})\D*$/

/**
 * "1,250" and "1.250" have two readings. The user's choice settles them, or else the list's other amounts, which show
 * how it was written. `mayGroupByDot` says that the list may come from where 1.250 is more than a thousand.
 */
export function amountReader(
  amounts: string[],
  { decimals, symbol }: Asset,
  { decimalMark }: Reading,
  mayGroupByDot: boolean,
): (text: string) => bigint {
  const clear = amounts.filter((amount) => !TWO_READINGS.test(amount))
  const seen = (pattern: string) => clear.some((amount) => new RegExp(pattern).test(amount))
  const usage = (mark: string) => ({
    decimal: seen(`^[^${mark}]*[${mark}]\\d+[^\\d,.]*$`),
    groups: seen(`[${mark}]\\d{3}[,.]\\d`),
  })
  const [comma, dot] = [usage(','), usage('.')]

  /** Undefined if the list does not say. */
  function marksDecimals(mark: string): boolean | undefined {
    if (decimalMark) return mark === decimalMark
    const [own, other] = mark === ',' ? [comma, dot] : [dot, comma]
    const asDecimal = own.decimal || other.groups
    if (own.groups) return asDecimal ? undefined : false
    if (other.decimal) return mark === '.' && own.decimal ? true : undefined
    return asDecimal || (mark === '.' && !mayGroupByDot) ? true : undefined
  }

  function settle(text: string): string {
    const [, before, mark, after] = TWO_READINGS.exec(text) ?? []
    if (!mark) return text
    const isDecimal = marksDecimals(mark)
    if (isDecimal !== undefined) return text.replace(`${before}${mark}`, isDecimal ? `${before}.` : before!)
    throw new UnclearError(
      'decimalMark',
      `The ${mark === '.' ? 'dot' : 'comma'} is ambiguous: in ${before}${mark}${after} it could mark decimals or thousands. Choose the number format.`,
    )
  }
  return (text) => parseAmount(settle(text), decimals, symbol)
}
