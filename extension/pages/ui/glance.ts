import { formatAmount, formatAmountShort } from '../../core/input/amount.ts'

// Amounts and dates for lists that are skimmed. Where a decision rests on an amount, it is shown exactly.

/** A comma would be a decimal mark to half of the world. */
const THIN_SPACE = '\u202f'
const LARGE = [
  [10n ** 12n, 'trillion'],
  [10n ** 9n, 'billion'],
] as const

function cut(value: bigint, decimals: number, places: number): string {
  return formatAmount(value - (value % 10n ** BigInt(Math.max(decimals - places, 0))), decimals)
}

/** An amount with no more digits than the eye takes in. It is never rounded up, and only zero reads as 0. */
export function amountAtAGlance(value: bigint, decimals = 18): string {
  if (value < 0n) return `-${amountAtAGlance(-value, decimals)}`
  const whole = value / 10n ** BigInt(decimals)
  if (whole >= 10n ** 15n) return '>999 trillion'
  const [unit, word] = LARGE.find(([least]) => whole >= least) ?? []
  if (unit) return `${formatAmount((whole * 100n) / unit, 2)} ${word}`
  if (whole >= 10_000n) return cut(value, decimals, 2).replace(/\B(?=(\d{3})+(\.|$))/g, THIN_SPACE)
  if (whole >= 100n) return cut(value, decimals, 2)
  return value * 10n >= 10n ** BigInt(decimals) ? cut(value, decimals, 4) : formatAmountShort(value, decimals)
}

/** "Today", "Yesterday", or the date in the user's locale, with the year if it is another. Times are in milliseconds. */
export function dayOf(time: number, now: number): string {
  const [then, today, yesterday] = [new Date(time), new Date(now), new Date(now)]
  yesterday.setDate(today.getDate() - 1)
  if (then.toDateString() === today.toDateString()) return 'Today'
  if (then.toDateString() === yesterday.toDateString()) return 'Yesterday'
  const year = then.getFullYear() === today.getFullYear() ? undefined : 'numeric'
  return then.toLocaleDateString(undefined, { day: 'numeric', month: 'short', year })
}

export function timeOfDay(time: number): string {
  return new Date(time).toLocaleTimeString(undefined, { timeStyle: 'short' })
}
