import type { Hash } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { createQueue } from '../../../core/base/queue.ts'
import { createStore, item, write, type Item, type Store } from '../../vault/storage.ts'
import type { StorageArea } from '../../vault/vault.ts'
import { isOpen, isOwed, type Entry } from './entry.ts'
import { ENTRY, GENESES, INDEX, TRACE } from './formats.ts'
import { INDEX_KEY, keyOf, loadRows, SENT_KEY, type Rows } from './load.ts'
import { finalTrace, traceOf, type Trace } from './trace.ts'
import type { Unreadable } from './unreadable.ts'

/** Older rows that were paid or cancelled are in the history. The total keeps them from filling the storage. */
const FINISHED_KEPT = { perNetwork: 60, inAll: 180 }
/** Both per network. Rows that are owed are never dropped, so past their limit no new payment is taken. */
export const MAX_OPEN_ENTRIES = 100
export const MAX_OWED_ENTRIES = 200
/** How many of the sites' rows stay answerable after they have left. */
const TRACES_KEPT = 200

/** Nothing changes in memory before it is in storage, so what is read here survives the worker. */
export interface OutboxStore {
  /** Oldest first. */
  all(): Promise<readonly Entry[]>
  /** The same, without those of an earlier run of a restarted chain. */
  onChain(chainId: number): Promise<Entry[]>
  get(id: string): Promise<Entry>
  /** What this site may ask about: its rows that have left, and then those that are there. */
  tracesOf(origin: string): Promise<Trace[]>
  /** Stored rows that fail their schema. They stay until they are removed. */
  unreadable(): Promise<readonly Unreadable[]>
  /** Stores all of them or none. */
  save(...entries: Entry[]): Promise<void>
  /** The same, and removes the entry `id` in that one write. */
  replace(id: string, ...entries: Entry[]): Promise<void>
  remove(id: string): Promise<void>
  /** The genesis hash last seen, by chain id; null on a chain that cannot restart. */
  geneses: Store<Record<string, Hash | null>>
}

/** The finished rows past the limits, without those that an open one waits for. */
function surplusOf(entries: Entry[]): Set<Entry> {
  const needed = new Set(entries.filter(isOpen).map(({ after }) => after))
  const finished = entries
    .filter((entry) => !isOpen(entry) && !isOwed(entry) && !needed.has(entry.id))
    .sort((a, b) => (b.settledAt?.time ?? b.createdAt) - (a.settledAt?.time ?? a.createdAt))
  const counts = new Map<number, number>()
  const kept = finished.filter(({ chainId }) => {
    const count = (counts.get(chainId) ?? 0) + 1
    counts.set(chainId, count)
    return count <= FINISHED_KEPT.perNetwork
  })
  const keeping = new Set(kept.slice(0, FINISHED_KEPT.inAll))
  return new Set(finished.filter((entry) => !keeping.has(entry)))
}

/** The rows after a change, and what has to be written for it. */
function changed(before: Rows, removed: string | null, saved: Entry[]): { rows: Rows; items: Item[] } {
  const merged = [...new Map([...before.entries, ...saved].map((entry) => [entry.id, entry])).values()]
  const surplus = surplusOf(merged)
  const leaves = (entry: Entry): boolean => entry.id === removed || (surplus.has(entry) && !saved.includes(entry))
  const isSaved = ({ id }: { id: string }): boolean => saved.some((entry) => entry.id === id)
  // A trace is written over its row, so dismissing a row never needs more room.
  const left = merged
    .filter(leaves)
    .flatMap((entry) => traceOf(entry) ?? [])
    .map(finalTrace)
  const rows = {
    entries: merged.filter((entry) => !leaves(entry)),
    traces: [...before.traces.filter((trace) => !isSaved(trace)), ...left].slice(-TRACES_KEPT),
    unreadable: before.unreadable.filter((row) => row.id !== removed && !isSaved(row)),
    unwritten: [],
  }
  const items = [
    ...before.unwritten,
    ...saved.map((entry) => item(ENTRY, keyOf(entry.id), entry)),
    ...left.map((trace) => item(TRACE, keyOf(trace.id), trace)),
    item(INDEX, INDEX_KEY, idsOf(rows)),
  ]
  return { rows, items }
}

function idsOf({ traces, unreadable, entries }: Rows): string[] {
  return [...traces, ...unreadable, ...entries].map(({ id }) => id)
}

export function createOutboxStore(area: StorageArea): OutboxStore {
  const storing = createQueue()
  const geneses = createStore(area, GENESES, 'geneses', {})
  let cache: Rows | undefined

  const load = async (): Promise<Rows> => (cache ??= await loadRows(area))

  async function change(removed: string | null, saved: Entry[]): Promise<void> {
    const before = await load()
    const { rows, items } = changed(before, removed, saved)
    await write(area, items)
    cache = rows
    const kept = new Set(idsOf(rows))
    const stale = idsOf(before)
      .filter((id) => !kept.has(id))
      .map(keyOf)
    if (before.unwritten.length > 0) stale.push(SENT_KEY)
    if (stale.length > 0) await area.remove(stale)
  }

  const all = async (): Promise<Entry[]> => (await storing(load)).entries

  return {
    all,
    geneses,
    unreadable: async () => (await storing(load)).unreadable,

    async tracesOf(origin) {
      const { traces, entries } = await storing(load)
      return [...traces, ...entries.flatMap((entry) => traceOf(entry) ?? [])].filter((trace) => trace.origin === origin)
    },

    async onChain(chainId) {
      const current = (await geneses.get())[chainId]
      return (await all()).filter((it) => it.chainId === chainId && (!it.genesis || !current || it.genesis === current))
    },

    async get(id) {
      const entry = (await all()).find((candidate) => candidate.id === id)
      if (!entry) throw new TwofoldError('This row is no longer in the outbox. Look for it in the history.')
      return entry
    },

    save: (...entries) => storing(() => change(null, entries)),
    replace: (id, ...entries) => storing(() => change(id, entries)),
    remove: (id) => storing(() => change(id, [])),
  }
}
