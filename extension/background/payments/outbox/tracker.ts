import type { Hash } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { createQueue, type Queue } from '../../../core/base/queue.ts'
import type { Header } from '../../../core/chain/blocks.ts'
import { explain, findCause } from '../../../core/chain/node-errors.ts'
import { receiptOf, type Receipt } from '../../../core/chain/transactions.ts'
import { connection } from '../../accounts/context.ts'
import { findNetwork } from '../../accounts/settings.ts'
import { advance } from './advance.ts'
import type { OutboxContext, Tracker } from './context.ts'
import { awaitsReceipt, isOpen, leadingAttempt, type Entry } from './entry.ts'
import { momentOf, type News } from './moment.ts'

/** The pause before the next question grows with the time that a transaction has waited, within these bounds. */
const PAUSE_MS = { least: 300, afterTrouble: 1000, most: 4000 }
/** While a transaction waits, only its receipt is asked for. The whole state is read this often. */
const FULL_LOOK_MS = 20_000
const GLANCE_MS = 3000
/** For this long, a used nonce without an event is put down to a node that is behind. */
const EVENT_AWAITED_MS = 2 * 60_000

interface Watch {
  queue: Queue
  looks: number
  lookedAt: number
  timer?: ReturnType<typeof setTimeout>
  vouched?: Header
  /** By entry id, or for the whole chain. */
  troubles: Map<string, string> | string
}

function troubleOf(error: unknown): string {
  return findCause(error, TwofoldError)?.problem ?? explain(error)
}

function lastStepAt({ attempts, createdAt }: Entry): number {
  return attempts.at(-1)?.sentAt ?? createdAt
}

/** Whether looking again soon can change anything without the user's help. */
function isMoving(entry: Entry, now: number): boolean {
  const { state, cause } = entry
  if (cause === 'no-event') return now - lastStepAt(entry) < EVENT_AWAITED_MS
  return (state === 'queued' || state === 'pending') && cause === null
}

/** The transaction that a node has accepted, if the row waits for nothing but its block. */
function awaitedHash(entry: Entry): Hash | null {
  const leading = entry.state === 'pending' && entry.cause === null ? leadingAttempt(entry) : undefined
  return leading?.delivery === 'accepted' ? leading.hash : null
}

export function createTracker(getWallet: () => OutboxContext): Tracker {
  const watches = new Map<number, Watch>()
  let stopped = false

  function watchOf(chainId: number): Watch {
    const watch = watches.get(chainId) ?? { queue: createQueue(), looks: 0, lookedAt: 0, troubles: new Map() }
    watches.set(chainId, watch)
    return watch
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

  async function movingOn(chainId: number): Promise<Entry[]> {
    const wallet = getWallet()
    return (await wallet.outbox.onChain(chainId)).filter((entry) => isMoving(entry, wallet.now()))
  }

  const isTroubled = ({ troubles }: Watch): boolean => typeof troubles === 'string' || troubles.size > 0

  async function scheduleNext(chainId: number, watch: Watch): Promise<void> {
    const wallet = getWallet()
    const busy = await busyChains()
    wallet.keepWaking(busy.length > 0)
    const moving = busy.includes(chainId) ? await movingOn(chainId) : []
    clearTimeout(watch.timer)
    watch.timer = undefined
    if (moving.length === 0 || stopped) return
    const waited = wallet.now() - Math.max(...moving.map(lastStepAt))
    const least = isTroubled(watch) ? PAUSE_MS.afterTrouble : PAUSE_MS.least
    watch.timer = setTimeout(() => void poll(chainId), Math.min(Math.max(1.2 * waited, least), PAUSE_MS.most))
  }

  /** The receipts of transactions that wait for a block. Null if more than that has to be looked into. */
  async function receiptsOn(chainId: number, watch: Watch): Promise<Receipt[] | null> {
    const wallet = getWallet()
    const hashes = (await movingOn(chainId)).map(awaitedHash)
    const due = Math.abs(wallet.now() - watch.lookedAt) >= FULL_LOOK_MS
    if (due || isTroubled(watch) || !hashes.every((hash) => hash !== null)) return null
    const { client } = await connection(wallet, chainId)
    const receipts = await Promise.all(hashes.map((hash) => receiptOf(client, hash)))
    return receipts.filter((receipt) => receipt !== null)
  }

  async function poll(chainId: number): Promise<void> {
    const watch = watchOf(chainId)
    const receipts = await receiptsOn(chainId, watch).catch(() => null)
    if (receipts?.length === 0) await scheduleNext(chainId, watch).catch(() => {})
    else await look(chainId, { receipts: receipts ?? [] })
  }

  async function look(chainId: number, news?: News): Promise<void> {
    const watch = watchOf(chainId)
    watch.looks++
    await watch.queue(async () => {
      try {
        if (stopped) return
        const wallet = getWallet()
        const { failures, vouched } = await advance(wallet, await momentOf(wallet, chainId, news), watch.vouched)
        watch.vouched = vouched
        watch.troubles = new Map(Array.from(failures, ([id, error]) => [id, troubleOf(error)]))
      } catch (error) {
        watch.troubles = troubleOf(error)
      }
    })
    watch.looks--
    watch.lookedAt = getWallet().now()
    // If storage cannot even be read, the next message or alarm tries again.
    await scheduleNext(chainId, watch).catch(() => {})
  }

  async function glance(chainId: number): Promise<void> {
    const wallet = getWallet()
    const watch = watchOf(chainId)
    const [entries, settings] = await Promise.all([wallet.outbox.onChain(chainId), wallet.settings.get()])
    const network = findNetwork(settings, chainId)
    if (!network || watch.looks > 0 || watch.timer || Math.abs(wallet.now() - watch.lookedAt) < GLANCE_MS) return
    if (entries.some((entry) => isOpen(entry) || awaitsReceipt(entry, wallet.now()))) return look(chainId)
    // Settled rows change only in a reorg, and the head that the home screen has read shows one.
    const head = wallet.heads.recent(network)
    if (!head || head.hash !== watch.vouched?.hash) await look(chainId, { head })
  }

  return {
    look: (chainId) => look(chainId),
    exclusive: (chainId, job) => watchOf(chainId).queue(job),
    // If storage cannot be read, the list that asked for this says so.
    glance: (chainId) => glance(chainId).catch(() => {}),
    async resume() {
      const busy = await busyChains()
      getWallet().keepWaking(busy.length > 0)
      await Promise.all(busy.filter((chainId) => watchOf(chainId).looks < 2).map((chainId) => look(chainId)))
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
