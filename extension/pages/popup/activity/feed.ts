import type { Address } from 'viem'
import type { EntryView, Feed, HistoryRow } from '../../../background/api/views.ts'
import type { Posting } from '../../../core/chain/movement.ts'

// One list out of the outbox, which knows what this wallet sent, and the history, which knows what the chain did.

/** A line of the feed. It has an entry, a row or both, unless it is the coin that arrived with no record. */
export interface FeedLine {
  key: string
  entry?: EntryView
  row?: HistoryRow
  /** Without the repayment of a fee. */
  movements: Posting[]
  message: string
  /** In milliseconds. Null if the chain does not tell. */
  time: number | null
}

const isOpen = ({ state }: EntryView): boolean => ['queued', 'pending', 'executable'].includes(state)

function postingsOf(account: Address, { summary }: EntryView): Posting[] {
  return summary.payments.flatMap(({ to, amount, token, tokenId }): Posting | [] => {
    if (summary.from === account) return { direction: 'out', party: to, amount, token, tokenId }
    return to === account ? { direction: 'in', party: summary.from, amount, token, tokenId } : []
  })
}

/** Whether an ordinary address of the wallet sent it and the account had no part in it, as in a refill. */
export function isErrand(account: Address, entry: EntryView): boolean {
  return entry.summary.from !== account && postingsOf(account, entry).length === 0
}

/** One transaction can hold several operations, and pay the account besides. */
function isRowOf(account: Address, entry: EntryView, row: HistoryRow): boolean {
  if (row.kind === 'created' || (row.hash !== entry.hash && !entry.hashes.includes(row.hash))) return false
  if (entry.summary.from !== account) return row.nonce === null
  // What took the nonce of a replaced entry is another payment.
  return entry.state !== 'replaced' && row.nonce !== null && (row.nonce === entry.nonce || entry.state === 'cancelled')
}

export function lineOfRow(row: HistoryRow): FeedLine {
  const movements = row.movements.filter(({ kind }) => kind !== 'repayment')
  return { key: row.id, row, movements, message: row.message, time: row.time * 1000 }
}

export function lineOfEntry(account: Address, entry: EntryView, row?: HistoryRow): FeedLine {
  // The chain knows better what moved: a token may keep a part, and a swap brings something back.
  const movements = row && entry.state === 'done' ? lineOfRow(row).movements : postingsOf(account, entry)
  const time = row ? row.time * 1000 : entry.createdAt
  return { key: entry.id, entry, row, movements, message: entry.summary.message ?? '', time }
}

/** The coin that came before the account's contract existed is one sum, less the deposits that have lines of their own. */
function earlyCoin({ rows, unlogged }: Feed, lines: readonly FeedLine[]): FeedLine[] {
  const created = rows.find(({ kind }) => kind === 'created')
  const listed = lines
    .filter(({ entry, row }) => entry?.state === 'done' && !row)
    .filter(({ entry }) => !created || (entry!.receipt?.blockNumber ?? 0n) <= created.blockNumber)
    .flatMap(({ movements }) => movements.filter(({ direction, token }) => direction === 'in' && !token))
  const amount = listed.reduce((rest, it) => rest - it.amount, created?.movements[0]?.amount ?? unlogged)
  if (amount <= 0n) return []
  return [{ key: 'early', movements: [{ direction: 'in', party: null, amount, token: null }], message: '', time: null }]
}

/** By block, since the chain's clock and this computer's differ. What was never mined goes by its time. */
function newestFirst(lines: readonly FeedLine[]): FeedLine[] {
  const minedIn = ({ row, entry }: FeedLine): number => Number(row?.blockNumber ?? entry?.receipt?.blockNumber ?? -1)
  const blockOf = (line: FeedLine): number =>
    minedIn(line) >= 0 ? minedIn(line) : Math.max(...lines.filter(({ time }) => time! <= line.time!).map(minedIn))
  return lines.toSorted((a, b) => blockOf(b) - blockOf(a) || b.time! - a.time!)
}

/** What is under way, and then the newest `limit` of the rest. Entries that ended unpaid are not in it: they have a list of their own. */
export function feedLines(account: Address, entries: readonly EntryView[], feed: Feed, limit: number): FeedLine[] {
  const ofEntries = entries.map((entry) => {
    const row = feed.rows.find((it) => isRowOf(account, entry, it))
    return lineOfEntry(account, entry, row)
  })
  const others = feed.rows.filter((row) => row.kind !== 'created' && !ofEntries.some((line) => line.row === row))
  const settled = ofEntries.filter(({ entry }) => !isOpen(entry!) && !entry!.owed && !isErrand(account, entry!))
  const past = [...newestFirst([...settled, ...others.map(lineOfRow)]), ...earlyCoin(feed, settled)]
  return [...ofEntries.filter(({ entry }) => isOpen(entry!)), ...past.slice(0, limit)]
}
