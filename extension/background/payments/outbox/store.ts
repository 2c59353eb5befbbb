import type { Hash } from 'viem'
import * as z from 'zod/mini'
import { TwofoldError } from '../../../core/base/errors.ts'
import { createQueue } from '../../../core/base/queue.ts'
import { storedHex, storedObject } from '../../../core/base/stored-shapes.ts'
import { decode, type Format } from '../../vault/format.ts'
import { createStore, item, read, write, type Store } from '../../vault/storage.ts'
import type { StorageArea } from '../../vault/vault.ts'
import { isOpen, isOwed, type Entry } from './entry.ts'

/** Older rows that were paid or cancelled are in the history. The total keeps them from filling the storage. */
const FINISHED_KEPT = { perNetwork: 60, inAll: 180 }
/** Both per network. Rows that are owed are never dropped, so past their limit no new payment is taken. */
export const MAX_OPEN_ENTRIES = 100
export const MAX_OWED_ENTRIES = 200

const IDS: Format<string[]> = {
  what: 'the outbox',
  version: 2,
  schema: z.array(z.string()),
  whenDamaged: 'refuse',
}

const ENTRY: Format<Entry> = {
  what: 'a row of the outbox',
  version: 2,
  schema: storedObject(),
  whenDamaged: 'refuse',
}

const GENESES: Format<Record<string, Hash | null>> = {
  what: 'the first blocks of the networks',
  version: 2,
  schema: z.record(z.string(), z.nullable(storedHex)),
  whenDamaged: 'refuse',
}

const INDEX = 'outbox'
const keyOf = (id: string): string => `outbox.${id}`

/** Nothing changes in memory before it is in storage, so what is read here survives the worker. */
export interface OutboxStore {
  /** Oldest first. */
  all(): Promise<readonly Entry[]>
  /** The same, without those of an earlier run of a restarted chain. */
  onChain(chainId: number): Promise<Entry[]>
  get(id: string): Promise<Entry>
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
    counts.set(chainId, (counts.get(chainId) ?? 0) + 1)
    return counts.get(chainId)! <= FINISHED_KEPT.perNetwork
  })
  const keeping = new Set(kept.slice(0, FINISHED_KEPT.inAll))
  return new Set(finished.filter((entry) => !keeping.has(entry)))
}

export function createOutboxStore(area: StorageArea): OutboxStore {
  const storing = createQueue()
  const geneses = createStore(area, GENESES, 'geneses', {})
  let cache: Entry[] | undefined

  async function load(): Promise<Entry[]> {
    if (cache) return cache
    const keys = ((await read(area, IDS, INDEX)) ?? []).map(keyOf)
    const items = await area.get(keys)
    return (cache = keys.flatMap((key) => decode(ENTRY, items[key]) ?? []))
  }

  async function change(removed: string | null, saved: Entry[]): Promise<void> {
    const before = await load()
    const merged = [...new Map([...before, ...saved].map((entry) => [entry.id, entry])).values()]
    const surplus = surplusOf(merged)
    const leaves = (entry: Entry): boolean => entry.id === removed || (surplus.has(entry) && !saved.includes(entry))
    const next = merged.filter((entry) => !leaves(entry))
    const items = saved.map((entry) => item(ENTRY, keyOf(entry.id), entry))
    await write(area, [
      ...items,
      item(
        IDS,
        INDEX,
        next.map(({ id }) => id),
      ),
    ])
    cache = next
    if (next.length < merged.length) await area.remove(merged.filter(leaves).map(({ id }) => keyOf(id)))
  }

  const all = (): Promise<Entry[]> => storing(load)

  return {
    all,
    geneses,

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
