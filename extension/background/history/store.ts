import type { Address } from 'viem'
import { toJson } from '../../core/base/json.ts'
import { createQueue } from '../../core/base/queue.ts'
import { holds } from '../../core/chain/history/ranges.ts'
import type { BlockRange, MinedLog } from '../../core/chain/logs.ts'
import { item, read, write, type Item } from '../vault/storage.ts'
import type { StorageArea } from '../vault/vault.ts'
import { emptyCursor, type Cursor, type HistoryKey, type Position } from './cursor.ts'
import { CURSOR, PAGE, PAGE_ROWS, TAIL } from './formats.ts'
import type { HistoryRow } from './views.ts'

// A history is a cache of the chain: rows in order, in pages, so that showing the newest costs the same at any length.

const cursorKey = ({ chainId, accountId }: HistoryKey): string => `history.${chainId}.${accountId}`
const pageKey = (key: HistoryKey, page: number): string => `${cursorKey(key)}.${page}`
const tailKey = (key: HistoryKey): string => `${cursorKey(key)}.tail`

/** A cursor and its pages are read in several steps, between which no write may fall. */
const alone = createQueue()

/** By cursor key. It need not outlive the worker, since the next read of such a page finds it again. */
const withLostPage = new Set<string>()

export function positionOf(id: string): Position {
  const [block, log] = id.split('.')
  return [BigInt(block!), Number(log ?? 0)]
}

export function compare(a: Position, b: Position): number {
  return Number(a[0] - b[0]) || a[1] - b[1]
}

export async function readCursor(area: StorageArea, key: HistoryKey): Promise<Cursor> {
  return (await read(area, CURSOR, cursorKey(key))) ?? emptyCursor()
}

export async function readPayees(area: StorageArea, key: HistoryKey): Promise<Address[]> {
  return (await readCursor(area, key)).payees
}

/** The logs of the newest blocks, from all the answers so far. */
export async function readTail(area: StorageArea, key: HistoryKey): Promise<readonly MinedLog[]> {
  return (await read(area, TAIL, tailKey(key))) ?? []
}

export function writeTail(area: StorageArea, key: HistoryKey, logs: readonly MinedLog[]): Promise<void> {
  return write(area, [item(TAIL, tailKey(key), logs)])
}

export function writeCursor(area: StorageArea, key: HistoryKey, cursor: Cursor): Promise<void> {
  return write(area, [item(CURSOR, cursorKey(key), cursor)])
}

/** Whether a page was found damaged or missing. The cursor counts its blocks as read, so only starting over mends it. */
export function hasLostPage(key: HistoryKey): boolean {
  return withLostPage.has(cursorKey(key))
}

async function readPages(area: StorageArea, key: HistoryKey, pages: Cursor['pages']): Promise<HistoryRow[]> {
  const found = await Promise.all(pages.map(({ id }) => read(area, PAGE, pageKey(key, id))))
  if (found.includes(undefined)) withLostPage.add(cursorKey(key))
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

  const items: Item[] = []
  const pages: Cursor['pages'] = []
  let { nextPage } = cursor
  // Rows arrive at either end, so a page is split evenly: a full one beside a nearly empty one would split again.
  const length = Math.ceil(all.length / Math.ceil(all.length / PAGE_ROWS))
  for (let i = 0; i < all.length; i += length) {
    const id = replaced[pages.length]?.id ?? nextPage++
    pages.push({ id, first: positionOf(all[i]!.id) })
    items.push(item(PAGE, pageKey(key, id), all.slice(i, i + length)))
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
  await alone(() => write(area, [...items, item(CURSOR, cursorKey(key), next)]))
  const emptied = replaced.slice(pages.length).map(({ id }) => pageKey(key, id))
  if (emptied.length > 0) await area.remove(emptied)
  return next
}

/** Removes all rows of the history that `old` describes, and stores `fresh` in its place. */
export function startOver(area: StorageArea, key: HistoryKey, old: Cursor, fresh: Cursor): Promise<void> {
  return alone(async () => {
    await write(area, [item(CURSOR, cursorKey(key), fresh), item(TAIL, tailKey(key), [])])
    withLostPage.delete(cursorKey(key))
    await area.remove(Array.from({ length: old.nextPage }, (_, id) => pageKey(key, id)))
  })
}

export function removeHistory(area: StorageArea, key: HistoryKey): Promise<void> {
  return withHistory(area, key, ({ nextPage }) =>
    area.remove([cursorKey(key), tailKey(key), ...Array.from({ length: nextPage }, (_, id) => pageKey(key, id))]),
  )
}
