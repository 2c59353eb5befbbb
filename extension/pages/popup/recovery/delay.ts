import { InputError } from '../../../core/input/errors.ts'
import { DAY_SECONDS, DELAY_DAYS } from '../../../core/protocol/recovery-delay.ts'
import { counted } from '../../ui/format.ts'

export const HEIR_DAYS = 365

export function readDays(text: string): number {
  const { least, most } = DELAY_DAYS
  const digits = /^(\d+)\s*(?:d|days?)?$/i.exec(text.normalize('NFKC').trim())?.[1]
  if (digits && Number(digits) >= least && Number(digits) <= most) return Number(digits)
  throw new InputError(`Enter a whole number of days, from ${least} to ${most}.`)
}

export const inDays = (seconds: number): string => counted(Math.round(seconds / DAY_SECONDS), 'day')

/** In its two largest units, and never more than is left. */
export function timeLeft(seconds: number): string {
  if (seconds < 60) return 'less than a minute'
  const parts = [
    [Math.floor(seconds / DAY_SECONDS), 'day'],
    [Math.floor(seconds / 3600) % 24, 'hour'],
    [Math.floor(seconds / 60) % 60, 'minute'],
  ] as const
  const first = parts.findIndex(([count]) => count > 0)
  return parts
    .slice(first, first + 2)
    .flatMap(([count, unit]) => (count > 0 ? counted(count, unit) : []))
    .join(' and ')
}
