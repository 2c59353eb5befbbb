import { DamagedDataError, decode, type Format } from '../../vault/format.ts'
import { item, read, type Item } from '../../vault/storage.ts'
import type { StorageArea } from '../../vault/vault.ts'
import type { Entry } from './entry.ts'
import { ENTRY, INDEX, SENT, TRACE } from './formats.ts'
import { finalTrace, type Trace } from './trace.ts'
import { unreadable, type Unreadable } from './unreadable.ts'

// From storage to values. Reading writes nothing, so the outbox opens even when storage is full.

export const INDEX_KEY = 'outbox'
export const SENT_KEY = 'sites.sent'
export const keyOf = (id: string): string => `outbox.${id}`

/** Each list has the oldest first. */
export interface Rows {
  entries: Entry[]
  traces: Trace[]
  unreadable: Unreadable[]
  /** What has been taken over from version 1's list for sites. It goes with the next write. */
  unwritten: Item[]
}

/** Undefined if the text is not a well-formed value with this id. */
function decodeRow<Row extends { id: string }>(format: Format<Row>, id: string, text: unknown): Row | undefined {
  try {
    const row = decode(format, text)
    return row?.id === id ? row : undefined
  } catch (error) {
    if (error instanceof DamagedDataError) return undefined
    throw error
  }
}

/** A record of version 1's list gives its row the batch's key, or becomes a trace if its row has left. */
function withSent(rows: Rows, sent: Trace[], listed: string[]): Rows {
  const batchKeys = new Map(sent.map(({ id, batchKey }) => [id, batchKey]))
  const entries = rows.entries.map((entry) => {
    const batchKey = batchKeys.get(entry.id)
    return batchKey ? { ...entry, batchKey } : entry
  })
  const traces = sent.filter(({ id }) => !listed.includes(id)).map(finalTrace)
  const unwritten = [
    ...entries.filter(({ id }) => batchKeys.get(id)).map((entry) => item(ENTRY, keyOf(entry.id), entry)),
    ...traces.map((trace) => item(TRACE, keyOf(trace.id), trace)),
    // The list is emptied by the same write, which thus needs little room, and is never taken over twice.
    item(SENT, SENT_KEY, []),
  ]
  return { ...rows, entries, traces: [...traces, ...rows.traces], unwritten }
}

export async function loadRows(area: StorageArea): Promise<Rows> {
  const ids = (await read(area, INDEX, INDEX_KEY)) ?? []
  const texts = await area.get([...ids.map(keyOf), SENT_KEY])
  const rows: Rows = { entries: [], traces: [], unreadable: [], unwritten: [] }
  for (const id of ids) {
    const text = texts[keyOf(id)]
    const entry = decodeRow(ENTRY, id, text)
    const trace = entry ? undefined : decodeRow(TRACE, id, text)
    if (entry) rows.entries.push(entry)
    else if (trace) rows.traces.push(trace)
    else rows.unreadable.push(unreadable(id, text))
  }
  const sent = decode(SENT, texts[SENT_KEY])
  return sent ? withSent(rows, sent, ids) : rows
}
