import * as z from 'zod/mini'
import { createOutboxStore } from '../../../background/payments/outbox/store.ts'
import type { Format } from '../../../background/vault/format.ts'
import { item, read, write } from '../../../background/vault/storage.ts'
import { createQueue, type Queue } from '../../../core/base/queue.ts'
import type { Header } from '../../../core/chain/blocks.ts'
import { withLedger } from './ledger.ts'
import type { ProviderOptions, ProviderStore } from './types.ts'
import { hostWallet, type Hosted } from './wallet.ts'

const DEFAULT_TIMEOUT_MS = 10 * 60_000

export interface Host extends Hosted {
  store: ProviderStore
  maxFee: bigint | undefined
  timeout: number
  /** Runs `job` while nobody else uses the store, with the outbox as the store has it. Only a turn may touch that. */
  turn<Result>(job: () => Promise<Result>): Promise<Result>
  /** What the last look at the chain left for the next. */
  last: { vouched?: Header; at: number; isBusy: boolean }
  /** Emits EIP-1193's `message`. */
  tell(type: 'warning' | 'recognised', data: object): void
}

/** It changes before the outbox does, so a provider that finds its own value can keep the rows that it has read. */
const REVISION: Format<{ token: string }> = {
  what: 'the revision of the outbox',
  version: 2,
  schema: z.object({ token: z.string() }),
  whenDamaged: 'rebuild',
}

/** Providers of one process take turns even if their store has no lock. */
const queues = new WeakMap<ProviderStore, Queue>()

function turnsOf(hosted: Hosted, store: ProviderStore, onReload: () => void): Host['turn'] {
  const { area, wallet } = hosted
  const queue = queues.get(store) ?? createQueue()
  queues.set(store, queue)
  /** Null while the rows in memory may not be those of the store. */
  let known: string | undefined | null = null
  let hasWritten = false

  async function changing(change: () => Promise<void>): Promise<void> {
    try {
      if (!hasWritten) {
        const token = crypto.randomUUID()
        await write(area, [item(REVISION, 'revision', { token })])
        known &&= token
        hasWritten = true
      }
      await change()
    } catch (error) {
      known = null
      throw error
    }
  }

  async function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const token = (await read(area, REVISION, 'revision'))?.token
    if (!token || token !== known) {
      const outbox = createOutboxStore({
        get: area.get,
        set: (items) => changing(() => area.set(items)),
        remove: (keys) => changing(() => area.remove(keys)),
      })
      wallet.outbox = withLedger(hosted, outbox)
      known = token
      onReload()
    }
    hasWritten = false
    return job()
  }

  return (job) => queue(() => (store.lock ? store.lock(() => inTurn(job)) : inTurn(job)))
}

export async function createHost(options: ProviderOptions, tell: Host['tell']): Promise<Host> {
  const { store = new Map<string, string>(), maxFee, timeout = DEFAULT_TIMEOUT_MS } = options
  const hosted = await hostWallet(options, store)
  const last: Host['last'] = { at: 0, isBusy: false }
  // Rows of another process may rest on blocks that this one has not checked.
  const turn = turnsOf(hosted, store, () => void (last.vouched = undefined))
  return { ...hosted, store, maxFee, timeout, turn, last, tell }
}
