import { scaleDecimal } from './decimal.ts'
import { InputError } from './errors.ts'
import { cleanField } from './field.ts'

const AMOUNT_LIMIT = 512
const SHORT_DECIMALS = 6
const NUMBER = /^([+-]?) ?([\d.,' ]+)(?:e([+-]?\d+))?$/
/** A whole part in thousands (1,234,567) or in lakhs and crores (12,34,567), with one separator throughout. */
const GROUPED = /^[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*$|^[1-9]\d?([, ])(\d\d\3)+\d{3}$/

/** Unicode keeps every script's digits in runs of ten from zero, and some runs adjoin. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0)!
  let zero = code
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--
  return String((code - zero) % 10)
}

function toAscii(text: string): string {
  return text
    .toLowerCase()
    .replace(/(?![0-9])\p{Nd}/gu, digitValue)
    .replace(/[\u066b。]/g, '.')
    .replace(/[\u066c’‘ʼ´_]/g, "'")
    .replace(/[\u2010-\u2015\u2212]/g, '-')
}

/** A token names itself, so its symbol may hold digits. Only a space then tells it from the number. */
function withoutUnit(text: string, symbol: string): string {
  if (NUMBER.test(text)) return text
  for (const unit of symbol === 'ETH' ? ['eth', 'ether', 'ξ'] : [toAscii(symbol.trim())]) {
    const gap = /^[\d.,' +-]|[\d.,' +-]$|^e[+-]?\d/.test(unit) ? ' ' : ''
    if (text.endsWith(gap + unit)) return text.slice(0, text.length - unit.length).trim()
    if (text.startsWith(unit + gap)) return text.slice(unit.length).trim()
  }
  return text
}

/** Which character of `digits` is the decimal mark, or -1. */
function findDecimalMark(digits: string): number {
  const last = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','))
  if (last < 0 || digits.indexOf(digits[last]!) !== last) return -1
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    const [before, after] = digits.split(',')
    throw new InputError(
      `The comma is ambiguous: it could mark decimals or thousands. Write ${before}.${after} or ${before}${after}.`,
    )
  }
  return last
}

/** An amount in the smallest unit. Nothing is rounded, and nothing that has two readings is guessed. */
export function parseAmount(text: string, decimals = 18, symbol = 'ETH'): bigint {
  if (!Number.isInteger(decimals) || decimals < 0 || decimals > 255) {
    throw new InputError('The number of decimals must be a whole number from 0 to 255.')
  }
  const bare = withoutUnit(toAscii(cleanField(text, 'amount', AMOUNT_LIMIT)), symbol)
  if (/^-.*\d|^\(.*\d.*\)$|\d ?-$/.test(bare)) throw new InputError('The amount is negative. Enter it without a sign.')
  const [, , spaced, exponent = '0'] = NUMBER.exec(bare) ?? []
  if (!spaced || !/\d/.test(spaced)) {
    const hasUnit = /^[\p{L}\p{Sc} ]+[\d.,' ]*\d$|^[\d.,' ]*\d[\p{L}\p{Sc} ]+$/u.test(bare)
    if (hasUnit) throw new InputError(`The amount is not in ${symbol}. Enter it in ${symbol}, as a number like 1.5.`)
    throw new InputError('The amount is not a number. Enter digits, like 1.5.')
  }

  const digits = spaced.trim()
  const mark = findDecimalMark(digits)
  const whole = mark < 0 ? digits : digits.slice(0, mark)
  const fraction = mark < 0 ? '' : digits.slice(mark + 1)
  if (!(/^\d*$/.test(whole) || GROUPED.test(whole)) || !/^\d*$|^(\d{3}[ '])+\d{1,3}$/.test(fraction)) {
    throw new InputError('The amount has misplaced separators. Write it like 1234.5.')
  }

  const value = scaleDecimal(whole.replace(/\D/g, ''), fraction.replace(/\D/g, ''), Number(exponent) + decimals)
  if (value === 'overflow') throw new InputError('The amount is too large: no balance can hold it.')
  if (value !== 'fraction') return value
  if (decimals === 0) throw new InputError(`${symbol} has no decimals. Enter a whole number.`)
  throw new InputError(`The amount has more than ${decimals} decimals, which is finer than ${symbol} can be divided.`)
}

/** Exact, with a dot and no grouping in every locale, so that `parseAmount` gives the same value back. */
export function formatAmount(value: bigint, decimals = 18): string {
  if (value < 0n) return `-${formatAmount(-value, decimals)}`
  const digits = value.toString().padStart(decimals + 1, '0')
  const point = digits.length - decimals
  const fraction = digits.slice(point).replace(/0+$/, '')
  return digits.slice(0, point) + (fraction && `.${fraction}`)
}

/** For lists: cut to six decimals, never rounded up. Only zero reads as 0. */
export function formatAmountShort(value: bigint, decimals = 18): string {
  if (value < 0n) return `-${formatAmountShort(-value, decimals)}`
  const step = 10n ** BigInt(Math.max(decimals - SHORT_DECIMALS, 0))
  if (value > 0n && value < step) return `<${formatAmount(step, decimals)}`
  return formatAmount(value - (value % step), decimals)
}
