const threeDigits = new Intl.NumberFormat('en-US', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 })
const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 })

/** Rounded to a whole number, with thousands separators. */
export function formatCount(value: number): string {
  return whole.format(value)
}

/** A measured figure without its unit: three significant digits, or all that stand before the point. */
export function formatMs(value: number): string {
  return value === 0 || Math.abs(value) >= 1000 ? whole.format(value) : threeDigits.format(value)
}

/** For example `45 s`, `3 min 20 s` or `2 h 5 min`. */
export function formatDuration(seconds: number): string {
  const total = Math.round(seconds)
  if (total < 60) return `${total} s`
  const minutes = Math.floor(total / 60)
  if (minutes < 60) return total % 60 ? `${minutes} min ${total % 60} s` : `${minutes} min`
  return `${whole.format(Math.floor(minutes / 60))} h ${minutes % 60} min`
}

/** A forecast, no more exact than it deserves: `40 s`, `12 min` or `2 h 5 min`. */
export function formatEstimate(seconds: number): string {
  const step = seconds < 90 ? 5 : 60
  return formatDuration(Math.max(step, Math.round(seconds / step) * step))
}
