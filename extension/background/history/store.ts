import type { Address, Hash } from 'viem'
import type { Grant } from '../../chain/history/activity.ts'
import type { StorageArea } from '../../vault/vault.ts'
import { read, write } from '../store.ts'
import type { HistoryRow } from '../views/history.ts'

// A history is a cache of the chain: rows in order, in pages, so that showing the newest costs the same at any length.

const PAGE_ROWS = 100

export interface HistoryKey {
  chainId: number
  accountId: string
}

/** How far the chain has been read. */
export interface Cursor {
  genesis: Hash | null
  firstBlock: bigint
  nextBlock: bigint
  /** The range that the node last accepted, if it has ever refused one. */
  span: bigint | null
  /** The only token contracts that were read, for a node that takes no query without an address. */
  contracts: Address[] | null
  rows: number
  /** What had been read while the chain had this head, newest last. A reorg goes back to one that stands. */
  checkpoints: { number: bigint; hash: Hash; nextBlock: bigint; rows: number }[]
  /** The positions of operations whose verdict could not be had. */
  undecided: number[]
  /** The latest first. */
  payees: Address[]
  grants: Grant[]
  /** ETH that the account holds before it is created, and that no row explains. */
  unlogged: bigint
}

const cursorKey = ({ chainId, accountId }: HistoryKey): string => `history.${chainId}.${accountId}`
const pageKey = (key: HistoryKey, page: number): string => `${cursorKey(key)}.${page}`

export function readCursor(area: StorageArea, key: HistoryKey): Promise<Cursor | undefined> {
  return read<Cursor>(area, cursorKey(key))
}

/** The rows at positions `from` up to, but without, `to`. */
export async function readRows(area: StorageArea, key: HistoryKey, from: number, to: number): Promise<HistoryRow[]> {
  const firstPage = Math.floor(from / PAGE_ROWS)
  const pages = Array.from({ length: Math.ceil(to / PAGE_ROWS) - firstPage }, (_, i) => pageKey(key, firstPage + i))
  const rows = (await Promise.all(pages.map((page) => read<HistoryRow[]>(area, page)))).flatMap((page) => page ?? [])
  return rows.slice(from - firstPage * PAGE_ROWS, to - firstPage * PAGE_ROWS)
}

/** Stores `rows` from position `at` on, in one write with the cursor. Rows past `cursor.rows` no longer count. */
export async function writeRows(
  area: StorageArea,
  key: HistoryKey,
  cursor: Cursor,
  at: number,
  rows: readonly HistoryRow[],
): Promise<void> {
  const items: Record<string, unknown> = { [cursorKey(key)]: cursor }
  if (rows.length > 0) {
    const firstPage = Math.floor(at / PAGE_ROWS)
    const start = firstPage * PAGE_ROWS
    const present = await readRows(area, key, start, Math.ceil((at + rows.length) / PAGE_ROWS) * PAGE_ROWS)
    const all = [...present.slice(0, at - start), ...rows, ...present.slice(at - start + rows.length)]
    for (let i = 0; i < all.length; i += PAGE_ROWS)
      items[pageKey(key, firstPage + i / PAGE_ROWS)] = all.slice(i, i + PAGE_ROWS)
  }
  await write(area, items)
}
