import { ParameterError } from './parameters.ts'

const GROUPED = /^[1-9]\d{0,2}([,.\s'’_])\d{3}(\1\d{3})*$/

/** A number as people type it. In a field of whole numbers, `10,000` and `10.000` can mean one thing only. */
export function readNumber(typed: string, kind: 'whole' | 'decimal' = 'whole'): number {
  const text = typed.normalize('NFKC').trim().replace(/^−/, '-')
  if (kind === 'decimal' && /^[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new ParameterError(
      `Write ${text.replace(',', '')} or ${text.replace(',', '.')}: the comma could mean either.`,
    )
  }
  if (GROUPED.test(text) && (kind === 'whole' || !/^\d+\.\d+$/.test(text))) return Number(text.replace(/\D/g, ''))
  const value = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : NaN
  if (kind === 'whole' ? Number.isInteger(value) : Number.isFinite(value)) return value
  throw new ParameterError(kind === 'whole' ? 'Enter a whole number.' : 'Enter a number.')
}

const LONGEST_LIST = 64

/** Whole numbers between commas, semicolons or spaces: ascending, and each once. */
export function readNumberList(typed: string): number[] {
  const items = typed
    .normalize('NFKC')
    .split(/[\s,;]+/)
    .filter(Boolean)
  if (items.some((item) => /^0\d/.test(item))) {
    throw new ParameterError('Commas and spaces separate the numbers here, so write 1000 and not 1,000.')
  }
  if (items.length > LONGEST_LIST) throw new ParameterError(`Enter at most ${LONGEST_LIST} numbers.`)
  return [...new Set(items.map((item) => readNumber(item)))].sort((a, b) => a - b)
}
