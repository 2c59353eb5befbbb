import type { EntryState, EntryView, HistoryRow } from '../../../background/api/views.ts'

type Tone = 'info' | 'success' | 'warning' | 'danger'

export const STATES: Record<EntryState, { label: string; tone: Tone }> = {
  queued: { label: 'Queued', tone: 'info' },
  pending: { label: 'Pending', tone: 'info' },
  executable: { label: 'Not executed', tone: 'warning' },
  done: { label: 'Done', tone: 'success' },
  declined: { label: 'Declined', tone: 'danger' },
  cancelled: { label: 'Cancelled', tone: 'info' },
  replaced: { label: 'Replaced', tone: 'warning' },
  expired: { label: 'Expired', tone: 'warning' },
  failed: { label: 'Failed', tone: 'danger' },
  unsent: { label: 'Not sent', tone: 'danger' },
}

export function isPartlyPaid({ declined, summary }: EntryView): boolean {
  return declined.length > 0 && declined.length < summary.payments.length
}

export function lookOf(entry: EntryView): (typeof STATES)[EntryState] {
  if (entry.needsOwner) return { label: 'To sign', tone: 'warning' }
  return isPartlyPaid(entry) ? { label: 'Partly paid', tone: 'warning' } : STATES[entry.state]
}

const VERDICTS = {
  valid: { label: 'Verified', tone: 'success' },
  invalid: { label: 'Invalid', tone: 'danger' },
  declined: { label: 'Declined', tone: 'danger' },
  unknown: { label: 'Not checked', tone: 'neutral' },
} as const

export function verdictOf({ verdict, movements }: HistoryRow): { label: string; tone: Tone | 'neutral' } | null {
  const paidSome = movements.some(({ kind }) => kind !== 'repayment')
  if (verdict === 'declined' && paidSome) return { label: 'Partly paid', tone: 'warning' }
  return verdict && VERDICTS[verdict]
}
