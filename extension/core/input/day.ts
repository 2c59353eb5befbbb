import { InputError } from './errors.ts'

const DAY_SECONDS = 86_400

/** Writes a time in seconds since 1970 as the clocks of a time zone show it: `2026-03-01 14:05:09`. */
export function clockOf(timeZone: string): (time: number) => string {
  let format: Intl.DateTimeFormat
  try {
    const digits = '2-digit'
    const fields = { month: digits, day: digits, hour: digits, minute: digits, second: digits } as const
    format = new Intl.DateTimeFormat('en-US', { timeZone, hourCycle: 'h23', year: 'numeric', ...fields })
  } catch {
    throw new InputError('This time zone is not known. Give one like Europe/Berlin or UTC.')
  }
  return (time) => {
    const parts = Object.fromEntries(format.formatToParts(time * 1000).map(({ type, value }) => [type, value]))
    return `${parts.year}-${parts.month}-${parts.day} ${parts.hour}:${parts.minute}:${parts.second}`
  }
}

/** The first second of a day such as `2026-03-01` in a time zone, and the first second after it. */
export function parseDay(text: string, timeZone: string): { start: number; end: number } {
  const day = text.trim()
  const midnight = /^2\d{3}-\d\d-\d\d$/.test(day) ? Date.parse(day) / 1000 : NaN
  if (Number.isNaN(midnight) || !new Date(midnight * 1000).toISOString().startsWith(day)) {
    throw new InputError('This is not a day from the year 2000 on. Give one like 2026-03-01.')
  }
  const clock = clockOf(timeZone)
  // Where clocks change at midnight, a day has no 00:00 or has two, so its edges are searched for.
  function firstSecond(holds: (shown: string) => boolean): number {
    let [low, high] = [midnight - DAY_SECONDS, midnight + 2 * DAY_SECONDS]
    while (low < high) {
      const middle = Math.floor((low + high) / 2)
      if (holds(clock(middle).slice(0, 10))) high = middle
      else low = middle + 1
    }
    return low
  }
  return { start: firstSecond((shown) => shown >= day), end: firstSecond((shown) => shown > day) }
}
