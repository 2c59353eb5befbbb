import type { Address } from 'viem'
import { fromJson, toJson } from '../../core/base/json.ts'
import { createQueue } from '../../core/base/queue.ts'
import { holds } from '../../core/chain/history/ranges.ts'
import type { BlockRange, MinedLog } from '../../core/chain/logs.ts'
import { read, write } from '../vault/storage.ts'
import type { StorageArea } from '../vault/vault.ts'
import { emptyCursor, type Cursor, type HistoryKey, type Position } from './cursor.ts'
import type { HistoryRow } from './views.ts'

// A history is a cache of the chain: rows in order, in pages, so that showing the newest costs the same at any length.

const PAGE_ROWS = 100

/** What version 1 stored under the cursor's key. Its rows may lack deposits and show the coin as a token. */
type FirstCursor = Pick<Cursor, 'genesis' | 'grants'> & { format?: undefined; rows: number }

const cursorKey = ({ chainId, accountId }: HistoryKey): string => `history.${chainId}.${accountId}`
const pageKey = (key: HistoryKey, page: number): string => `${cursorKey(key)}.${page}`
const tailKey = (key: HistoryKey): string => `${cursorKey(key)}.tail`

/** A cursor and its pages are read in several steps, between which no write may fall. */
const alone = createQueue()

export function positionOf(id: string): Position {
  const [block, log] = id.split('.')
  return [BigInt(block!), Number(log ?? 0)]
}

export function compare(a: Position, b: Position): number {
  return Number(a[0] - b[0]) || a[1] - b[1]
}

/**
 * What can be used of a stored text that has no seal. Of version 1's cursor those are the allowances, whose logs the node
 * may no longer give, and which are checked on the chain. Its payees would be suggested, so they are read anew.
 */
export function salvageFirstCursor(text: string): string | undefined {
  try {
    const { format, genesis, grants, rows } = fromJson<FirstCursor>(text)
    return !format && Array.isArray(grants) ? toJson({ genesis, grants, rows }) : undefined
  } catch {
    return undefined
  }
}

export async function readCursor(area: StorageArea, key: HistoryKey): Promise<Cursor> {
  const stored = await read<Cursor | FirstCursor>(area, cursorKey(key))
  if (!stored || stored.format) return stored ?? emptyCursor()
  const { genesis, grants, rows } = stored
  return { ...emptyCursor(), genesis, grants, nextPage: Math.ceil(rows / PAGE_ROWS) }
}

export async function readPayees(area: StorageArea, key: HistoryKey): Promise<Address[]> {
  return (await readCursor(area, key)).payees
}

/** The logs of the newest blocks, from all the answers so far. */
export async function readTail(area: StorageArea, key: HistoryKey): Promise<MinedLog[]> {
  return (await read<MinedLog[]>(area, tailKey(key))) ?? []
}

export function writeTail(area: StorageArea, key: HistoryKey, logs: readonly MinedLog[]): Promise<void> {
  return write(area, { [tailKey(key)]: logs })
}

export function writeCursor(area: StorageArea, key: HistoryKey, cursor: Cursor): Promise<void> {
  return write(area, { [cursorKey(key)]: cursor })
}

async function readPages(area: StorageArea, key: HistoryKey, pages: Cursor['pages']): Promise<HistoryRow[]> {
  const found = await Promise.all(pages.map(({ id }) => read<HistoryRow[]>(area, pageKey(key, id))))
  return found.flatMap((rows) => rows ?? [])
}

/** The indexes of the pages that hold a range's rows or would take them, without `end`. */
function pagesOf({ pages }: Cursor, { fromBlock, toBlock }: BlockRange): { start: number; end: number } {
  const lastBefore = pages.findLastIndex(({ first }) => first[0] < fromBlock)
  const lastWithin = pages.findLastIndex(({ first }) => first[0] <= toBlock)
  return { start: Math.max(lastBefore, 0), end: Math.max(lastWithin, 0) + 1 }
}

/** Oldest first. */
export async function readRows(
  area: StorageArea,
  key: HistoryKey,
  cursor: Cursor,
  range?: BlockRange,
): Promise<HistoryRow[]> {
  if (!range) return readPages(area, key, cursor.pages)
  const { start, end } = pagesOf(cursor, range)
  return (await readPages(area, key, cursor.pages.slice(start, end))).filter((row) => holds(range, row.blockNumber))
}

/** The rows that are older than `before`, newest first. A page is read only when its rows are asked for. */
export async function* rowsBefore(
  area: StorageArea,
  key: HistoryKey,
  { pages }: Cursor,
  before?: Position,
): AsyncGenerator<HistoryRow> {
  const isOlder = (position: Position): boolean => !before || compare(position, before) < 0
  for (const page of pages.filter(({ first }) => isOlder(first)).reverse()) {
    yield* (await readPages(area, key, [page])).filter(({ id }) => isOlder(positionOf(id))).reverse()
  }
}

/** Runs `look` while no sync changes the rows. */
export function withHistory<T>(area: StorageArea, key: HistoryKey, look: (cursor: Cursor) => Promise<T>): Promise<T> {
  return alone(async () => look(await readCursor(area, key)))
}

/** Makes `rows` the only rows of a range, in one write with the cursor. */
export async function writeRows(
  area: StorageArea,
  key: HistoryKey,
  cursor: Cursor,
  range: BlockRange,
  rows: readonly HistoryRow[],
): Promise<Cursor> {
  const { start, end } = pagesOf(cursor, range)
  const replaced = cursor.pages.slice(start, end)
  const present = await readPages(area, key, replaced)
  const all = [...present.filter(({ blockNumber }) => !holds(range, blockNumber)), ...rows]
  all.sort((a, b) => compare(positionOf(a.id), positionOf(b.id)))
  if (toJson(all) === toJson(present)) {
    await writeCursor(area, key, cursor)
    return cursor
  }

  const items: Record<string, unknown> = {}
  const pages: Cursor['pages'] = []
  let { nextPage } = cursor
  // Rows arrive at either end, so a page is split evenly: a full one beside a nearly empty one would split again.
  const length = Math.ceil(all.length / Math.ceil(all.length / PAGE_ROWS))
  for (let i = 0; i < all.length; i += length) {
    const id = replaced[pages.length]?.id ?? nextPage++
    pages.push({ id, first: positionOf(all[i]!.id) })
    items[pageKey(key, id)] = all.slice(i, i + length)
  }
  const undecided = [
    ...cursor.undecided.filter((id) => !holds(range, positionOf(id)[0])),
    ...rows.filter(({ verdict }) => verdict === 'unknown').map(({ id }) => id),
  ]
  const next = {
    ...cursor,
    pages: cursor.pages.toSpliced(start, end - start, ...pages),
    nextPage,
    undecided,
    totals: null,
  }
  await alone(() => write(area, { ...items, [cursorKey(key)]: next }))
  const emptied = replaced.slice(pages.length).map(({ id }) => pageKey(key, id))
  if (emptied.length > 0) await area.remove(emptied)
  return next
}

/** Removes all rows of the history that `old` describes, and stores `fresh` in its place. */
export function startOver(area: StorageArea, key: HistoryKey, old: Cursor, fresh: Cursor): Promise<void> {
  return alone(async () => {
    await write(area, { [cursorKey(key)]: fresh, [tailKey(key)]: [] })
    await area.remove(Array.from({ length: old.nextPage }, (_, id) => pageKey(key, id)))
  })
}
