import type { Hash } from 'viem'
import { TwofoldError } from '../../protocol/errors.ts'
import { fromJson } from '../../protocol/json.ts'
import { createQueue } from '../../protocol/queue.ts'
import type { StorageArea } from '../../vault/vault.ts'
import { createStore, read, write, type Store } from '../store.ts'
import { isOpen, type Entry } from './entry.ts'

/** Older settled rows are in the history, which is rebuilt from the chain. */
const SETTLED_KEPT = 60
export const MAX_OPEN_ENTRIES = 100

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
  remove(id: string): Promise<void>
  /** The genesis hash last seen, by chain id; null on a chain that cannot restart. */
  geneses: Store<Record<string, Hash | null>>
}

export function createOutboxStore(area: StorageArea): OutboxStore {
  const storing = createQueue()
  const geneses = createStore<Record<string, Hash | null>>(area, 'geneses', {})
  let cache: Entry[] | undefined

  async function load(): Promise<Entry[]> {
    if (cache) return cache
    const keys = ((await read<string[]>(area, INDEX)) ?? []).map(keyOf)
    const items = await area.get(keys)
    return (cache = keys.flatMap((key) => (items[key] ? fromJson<Entry>(items[key] as string) : [])))
  }

  async function replace(next: Entry[], changed: Entry[]): Promise<void> {
    const dropped = (await load()).filter(({ id }) => !next.some((entry) => entry.id === id))
    const items = Object.fromEntries(changed.map((entry) => [keyOf(entry.id), entry]))
    await write(area, { ...items, [INDEX]: next.map(({ id }) => id) })
    cache = next
    if (dropped.length > 0) await area.remove(dropped.map(({ id }) => keyOf(id)))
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

    save: (...entries) =>
      storing(async () => {
        const merged = [...new Map([...(await load()), ...entries].map((entry) => [entry.id, entry])).values()]
        const needed = new Set(merged.filter(isOpen).map(({ after }) => after))
        const surplus = merged
          .filter((entry) => !isOpen(entry) && !needed.has(entry.id) && !entries.includes(entry))
          .sort((a, b) => (a.settledAt?.time ?? a.createdAt) - (b.settledAt?.time ?? b.createdAt))
          .slice(0, -SETTLED_KEPT)
        await replace(
          merged.filter((entry) => !surplus.includes(entry)),
          entries,
        )
      }),

    remove: (id) =>
      storing(async () =>
        replace(
          (await load()).filter((entry) => entry.id !== id),
          [],
        ),
      ),
  }
}
