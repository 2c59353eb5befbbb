import { explain } from '../../chain/node-errors.ts'
import { createQueue, type Queue } from '../../protocol/queue.ts'
import { findNetwork } from '../settings.ts'
import type { Wallet } from '../wallet.ts'
import { advance } from './advance.ts'
import { isOpen, type Entry } from './entry.ts'

/** A transaction is asked about often at first, then at this slower pace. */
const EAGER = { forMs: 6000, everyMs: 250 }
const PATIENT_MS = 3000

/** Decides when the outbox looks at which chain. */
export interface Tracker {
  /** Runs `job` while nothing else changes this chain's entries. */
  exclusive<Result>(chainId: number, job: () => Promise<Result>): Promise<Result>
  /** Looks at a chain once the look under way has ended, and goes on looking while a transaction is in flight. */
  look(chainId: number): Promise<void>
  /** The same, unless a look is under way or has just ended. */
  glance(chainId: number): void
  /** Looks at every chain on which something is under way. */
  resume(): Promise<void>
  /** Why the last look told nothing about this entry. */
  trouble(entry: Entry): string | null
  /** Ends the timers, as the death of the worker does. */
  stop(): void
}

interface Watch {
  queue: Queue
  looks: number
  lookedAt: number
  timer?: ReturnType<typeof setTimeout>
  /** By entry id, or for the whole chain. */
  troubles: Map<string, string> | string
}

/** Whether looking again soon can change anything without the user's help. */
function isMoving({ state, cause }: Entry): boolean {
  return (state === 'queued' || state === 'pending') && cause === null
}

export function createTracker(getWallet: () => Wallet): Tracker {
  const watches = new Map<number, Watch>()
  let stopped = false

  function watchOf(chainId: number): Watch {
    if (!watches.has(chainId))
      watches.set(chainId, { queue: createQueue(), looks: 0, lookedAt: 0, troubles: new Map() })
    return watches.get(chainId)!
  }

  /** The chosen network if anything is open on it, and others only while a transaction is in flight there. */
  async function busyChains(): Promise<number[]> {
    const wallet = getWallet()
    const settings = await wallet.settings.get()
    const busy: number[] = []
    for (const chainId of new Set((await wallet.outbox.all()).filter(isOpen).map((entry) => entry.chainId))) {
      const open = (await wallet.outbox.onChain(chainId)).filter(isOpen)
      const wanted = open.some(({ state }) => chainId === settings.chainId || state !== 'executable')
      if (wanted && findNetwork(settings, chainId)) busy.push(chainId)
    }
    return busy
  }

  async function scheduleNext(chainId: number, watch: Watch): Promise<void> {
    const wallet = getWallet()
    const busy = await busyChains()
    wallet.keepWaking(busy.length > 0)
    const moving = busy.includes(chainId) ? (await wallet.outbox.onChain(chainId)).filter(isMoving) : []
    clearTimeout(watch.timer)
    if (moving.length === 0 || stopped) return
    const latest = Math.max(...moving.map(({ attempts, createdAt }) => attempts.at(-1)?.sentAt ?? createdAt))
    const eager = wallet.now() - latest < EAGER.forMs && typeof watch.troubles !== 'string'
    watch.timer = setTimeout(() => void look(chainId), eager ? EAGER.everyMs : PATIENT_MS)
  }

  async function look(chainId: number): Promise<void> {
    const watch = watchOf(chainId)
    watch.looks++
    await watch.queue(async () => {
      try {
        if (stopped) return
        const failures = await advance(getWallet(), chainId)
        watch.troubles = new Map(Array.from(failures, ([id, error]) => [id, explain(error)]))
      } catch (error) {
        watch.troubles = explain(error)
      }
    })
    watch.looks--
    watch.lookedAt = getWallet().now()
    // If storage cannot even be read, the next message or alarm tries again.
    await scheduleNext(chainId, watch).catch(() => {})
  }

  return {
    look,
    exclusive: (chainId, job) => watchOf(chainId).queue(job),
    glance(chainId) {
      const { looks, lookedAt } = watchOf(chainId)
      if (looks === 0 && Math.abs(getWallet().now() - lookedAt) >= PATIENT_MS) void look(chainId)
    },
    async resume() {
      const busy = await busyChains()
      getWallet().keepWaking(busy.length > 0)
      await Promise.all(busy.filter((chainId) => watchOf(chainId).looks < 2).map(look))
    },
    trouble({ chainId, id }) {
      const { troubles } = watchOf(chainId)
      return typeof troubles === 'string' ? troubles : (troubles.get(id) ?? null)
    },
    stop() {
      stopped = true
      for (const { timer } of watches.values()) clearTimeout(timer)
    },
  }
}
