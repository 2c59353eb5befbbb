import type { HistoryRow } from '../../../background/api/views.ts'
import type { IconName } from '../../ui/icons.ts'
import type { FeedLine } from './feed.ts'

const KINDS: Record<HistoryRow['kind'], [title: string, icon: IconName]> = {
  sent: ['Sent', 'send'],
  received: ['Received', 'receive'],
  batch: ['Contract call', 'list'],
  cancellation: ['Cancellation', 'close'],
  keyChange: ['Keys changed', 'rotate'],
  recoveryChange: ['Recovery changed', 'rotate'],
  deviceAdded: ['Device added', 'shield'],
  deviceRevoked: ['Device revoked', 'shield'],
  expressOff: ['Express turned off', 'shield'],
  expressOn: ['Express turned on', 'shield'],
  created: ['Account created', 'wallet'],
}

/** What a line is called. `nameOf` gives what to call the other party, or nothing to leave it out. */
export function headingOf(
  { entry, row, movements }: FeedLine,
  nameOf: (address: string) => string | undefined,
  style: 'brief' | 'full' = 'full',
): { title: string; icon: IconName } {
  if (!entry && row?.kind === 'created') return { title: KINDS.created[0], icon: KINDS.created[1] }
  if (!entry && row?.verdict === 'declined' && movements.length === 0) return { title: 'Not paid', icon: 'close' }
  const ways = new Set(movements.map(({ direction }) => direction))
  if (ways.size === 2) return { title: 'Swapped', icon: 'swap' }
  if (ways.size === 0) {
    const [title, icon] = KINDS[row?.kind ?? 'batch']
    return { title: entry?.summary.title ?? title, icon }
  }

  const parties = [...new Set(movements.map(({ party }) => party))]
  const name = parties[0] && nameOf(parties[0])?.replace(/^Your /, 'your ')
  const who = parties.length > 1 ? `${parties.length} addresses` : name
  if (ways.has('in')) {
    // What this wallet itself put into the account.
    if (entry && !entry.summary.choice) {
      return { title: entry.state === 'done' ? 'Added funds' : 'Adding funds', icon: 'plus' }
    }
    return { title: who ? `${style === 'brief' ? 'From' : 'Received from'} ${who}` : 'Received', icon: 'receive' }
  }
  if (who && style === 'brief') return { title: `To ${who}`, icon: 'send' }
  return { title: who ? `Sent to ${who}` : 'Sent', icon: 'send' }
}
