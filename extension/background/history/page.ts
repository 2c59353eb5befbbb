import type { Address } from 'viem'
import type { StorageArea } from '../vault/vault.ts'
import { progressOf, wanted, type Cursor, type HistoryKey } from './cursor.ts'
import { positionOf, rowsBefore, withHistory } from './store.ts'
import type { HistoryFilter, HistoryPage, HistoryRow } from './views.ts'

const ROWS_SHOWN = 25
const UNKNOWN_ROWS_SHOWN = 5
const NARROW =
  'This node answers only for contracts that are named, so tokens that you have not added are missing. Add them, or use another node.'

export type Status = Omit<HistoryPage, 'rows' | 'next' | 'folded'>

function problemOf(cursor: Cursor): string | null {
  const { refused, reckoning, narrow } = cursor
  if (refused && wanted(cursor).at(-1)?.toBlock === refused.block) {
    const blocks = `blocks ${wanted(cursor).at(-1)!.fromBlock} to ${refused.block}`
    return `This node does not give the records of ${blocks}, so what happened in them is not listed. Use a node that keeps old logs. ${refused.reason}`
  }
  if (!reckoning) return null
  if (reckoning.missing > 0n) {
    return `This node left out ${reckoning.missing} of the account's own events, so other rows may be missing too. It may be behind, or keep no old logs.`
  }
  if (reckoning.missing < 0n) return 'This node lists more operations than the account has made. Use another node.'
  return narrow ? NARROW : null
}

export function statusOf(cursor: Cursor): Status {
  const { reckoning, flooded } = cursor
  const [progress, problem] = [progressOf(cursor), problemOf(cursor)]
  return {
    complete: progress === 1 && reckoning !== null && problem === null,
    progress,
    problem,
    unlogged: reckoning?.unlogged ?? 0n,
    differences: reckoning?.differences ?? [],
    flooded,
  }
}

/**
 * Gives a stored row as it is shown, or null if nothing of it is. That depends on older rows, which are read later.
 *
 * Any contract can claim that tokens left any address, and scammers do so to plant look-alike payees. Outside the
 * account's own operations, such a claim counts only for a contract that was added, called or has an allowance.
 */
export function presenter(cursor: Cursor): (row: HistoryRow) => HistoryRow | null {
  const believed = new Set([...cursor.tokens, ...cursor.called, ...cursor.grants.map(({ contract }) => contract)])
  return (row) => {
    if (row.nonce !== null) return row
    if (row.kind === 'created') {
      // The balance at creation includes payments that have rows of their own, so only the rest is shown here.
      const amount = row.movements[0]!.amount - (cursor.totals?.early ?? 0n)
      return { ...row, movements: amount > 0n ? [{ ...row.movements[0]!, amount }] : [] }
    }
    const movements = row.movements.filter(({ direction, token }) => direction === 'in' || believed.has(token!.address))
    return movements[0] ? { ...row, kind: movements[0].direction === 'in' ? 'received' : 'sent', movements } : null
  }
}

function isOfUnknownTokens({ nonce, kind, movements }: HistoryRow, known: ReadonlySet<Address>): boolean {
  return nonce === null && kind !== 'created' && movements.every(({ token }) => token && !known.has(token.address))
}

export function readPage(
  area: StorageArea,
  key: HistoryKey,
  { before, filter = 'usual' }: { before?: string; filter?: HistoryFilter },
): Promise<HistoryPage> {
  return withHistory(area, key, async (cursor) => {
    const present = presenter(cursor)
    const known = new Set([...cursor.tokens, ...cursor.called])
    const page: HistoryPage = { ...statusOf(cursor), rows: [], next: null, folded: 0 }
    let unknown = 0
    for await (const stored of rowsBefore(area, key, cursor, before ? positionOf(before) : undefined)) {
      const row = present(stored)
      if (!row || (filter === 'own' && row.nonce === null)) continue
      if (page.rows.length === ROWS_SHOWN) return { ...page, next: page.rows.at(-1)!.id }
      if (filter === 'usual' && isOfUnknownTokens(row, known) && ++unknown > UNKNOWN_ROWS_SHOWN) page.folded++
      else page.rows.push(row)
    }
    return page
  })
}
