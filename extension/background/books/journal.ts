import type { Address, Hash } from 'viem'
import * as z from 'zod/mini'
import { toJson } from '../../core/base/json.ts'
import { createQueue } from '../../core/base/queue.ts'
import { storedAddress, storedHex } from '../../core/base/stored-shapes.ts'
import type { Entry } from '../payments/outbox/entry.ts'
import type { OutboxStore } from '../payments/outbox/store.ts'
import { decode, type Format } from '../vault/format.ts'
import { item, read, write } from '../vault/storage.ts'
import type { StorageArea } from '../vault/vault.ts'

// The outbox forgets old rows, and the chain never knew their labels or which failed transactions were ours. The journal
// keeps both. It holds no amount that the books use: each hash is looked up on the chain.

export interface Note {
  /** Of the outbox's row. */
  id: string
  createdAt: number
  title: string
  /** Every transaction that was sent for it. */
  hashes: Hash[]
  /** The transaction that paid it, which may be a stranger's. */
  paidBy: Hash | null
  /** In the order of the list, if any of its payees has a label. */
  payees: { to: Address; label: string }[]
}

/** One network's notes of one month. */
export const JOURNAL: Format<Note[]> = {
  what: 'the labels of past payments',
  version: 2,
  schema: z.array(
    z.object({
      id: z.string(),
      createdAt: z.number(),
      title: z.string(),
      hashes: z.array(storedHex),
      paidBy: z.nullable(storedHex),
      payees: z.array(z.object({ to: storedAddress, label: z.string() })),
    }),
  ),
  whenDamaged: 'refuse',
}

export interface Journal {
  /** Notes the rows for which something has been mined. */
  keep(entries: readonly Entry[]): Promise<void>
  /** A network's notes, oldest first, and whether those of some month could not be read. */
  read(chainId: number): Promise<{ notes: Note[]; isDamaged: boolean }>
}

/** No release is older. */
const FIRST_YEAR = 2026

function keyOf(chainId: number, time: number): string {
  const date = new Date(Math.max(time, Date.UTC(FIRST_YEAR)))
  return `journal.${chainId}.${date.toISOString().slice(0, 7)}`
}

function noteOf({ id, createdAt, summary, attempts, state, hash }: Entry): Note {
  const { title, payments } = summary
  return {
    id,
    createdAt,
    title,
    hashes: attempts.map((attempt) => attempt.hash),
    paidBy: state === 'done' || state === 'declined' ? hash : null,
    payees: payments.some(({ name }) => name) ? payments.map(({ to, name = '' }) => ({ to, label: name })) : [],
  }
}

/** `area` must not need the vault, since rows settle while the wallet is locked. */
export function createJournal(area: StorageArea, now: () => number): Journal {
  const alone = createQueue()
  const kept = new WeakSet<Entry>()

  async function keep(entry: Entry): Promise<void> {
    const [key, note] = [keyOf(entry.chainId, entry.createdAt), noteOf(entry)]
    const before = (await read(area, JOURNAL, key)) ?? []
    const after = [...new Map([...before, note].map((it) => [it.id, it])).values()]
    if (toJson(after) !== toJson(before)) await write(area, [item(JOURNAL, key, after)])
    kept.add(entry)
  }

  return {
    keep: (entries) =>
      alone(async () => {
        for (const entry of entries) if (entry.hash && !kept.has(entry)) await keep(entry)
      }),

    read: (chainId) =>
      alone(async () => {
        const months = 12 * (Math.max(new Date(now()).getUTCFullYear() - FIRST_YEAR, 0) + 2)
        const keys = Array.from({ length: months }, (_, month) => keyOf(chainId, Date.UTC(FIRST_YEAR, month)))
        const texts = await area.get(keys)
        let isDamaged = false
        const notes = keys.flatMap((key) => {
          try {
            return decode(JOURNAL, texts[key]) ?? []
          } catch {
            isDamaged = true
            return []
          }
        })
        return { notes, isDamaged }
      }),
  }
}

/** The same outbox, whose rows go into the journal. A payment never waits for that, or fails because of it. */
export function journalled(outbox: OutboxStore, journal: Journal): OutboxStore {
  async function noting(change: () => Promise<void>, saved: Entry[] = []): Promise<void> {
    // The rows from before are offered too, since the change may drop one that an earlier release stored.
    const [before] = await Promise.all([outbox.all(), change()])
    void journal.keep([...before, ...saved]).catch(() => {})
  }
  return {
    ...outbox,
    save: (...entries) => noting(() => outbox.save(...entries), entries),
    replace: (id, ...entries) => noting(() => outbox.replace(id, ...entries), entries),
    remove: (id) => noting(() => outbox.remove(id)),
  }
}
