import { genesisHash, headerAt, latestHeader } from '../../chain/blocks.ts'
import { assertChain } from '../../chain/node.ts'
import { toJson } from '../../protocol/json.ts'
import { operationHash } from '../../protocol/operation.ts'
import { LockedError } from '../../vault/vault.ts'
import { mayRestart } from '../settings.ts'
import { connection, type Wallet } from '../wallet.ts'
import { deliver } from './attempts.ts'
import { competes, isOpen, leadingAttempt, type Cause, type Entry } from './entry.ts'
import { observe, type Moment } from './observe.ts'
import { giveUp, start, START_WITHIN_MS, submitSigned } from './start.ts'

// One look at one chain: brings every entry up to date, then starts those whose turn has come.

/** Far past finality on Ethereum, where that is 64 to 95 blocks, and half an hour of a rollup with 2-second blocks. */
const REORG_DEPTH = 1024n
/** How long a settled entry is asked about while the node has shown no receipt for it. */
const LATE_RECEIPT_MS = 10 * 60_000

/** Reads the head, and notices a development chain that was restarted. */
export async function momentOf(wallet: Wallet, chainId: number): Promise<Moment> {
  const { client, network } = await connection(wallet, chainId)
  const restarts = mayRestart(network)
  const [head, genesis] = await Promise.all([
    latestHeader(client),
    restarts ? genesisHash(client) : null,
    assertChain(client, chainId),
  ])
  if ((genesis || !restarts) && genesis !== ((await wallet.outbox.geneses.get())[chainId] ?? null)) {
    await wallet.outbox.geneses.update((known) => ({ ...known, [chainId]: genesis }))
  }
  return { client, head, now: wallet.now() }
}

/** Stores what the chain now says about a signed entry. */
export async function refresh(wallet: Wallet, moment: Moment, entry: Entry, reorged = false): Promise<Entry> {
  const next: Entry = { ...entry, ...(await observe(moment, entry)) }
  if (isOpen(next)) next.settledAt = null
  else if (reorged || !entry.settledAt) {
    next.settledAt = { number: moment.head.number, hash: moment.head.hash, time: moment.now }
    next.attempts = entry.attempts.map((attempt) => ({ ...attempt, raw: null }))
  }
  const changing = ({ state, cause, detail, hash, receipt, settledAt }: Entry): string =>
    toJson([state, cause, detail, hash, receipt, settledAt])
  if (changing(next) === changing(entry)) return entry
  await wallet.outbox.save(next)
  return next
}

/** Looks again at entries that were settled on blocks that are gone. A block that stands vouches for all before it. */
async function undoReorg(wallet: Wallet, moment: Moment, entries: Entry[]): Promise<void> {
  const { client, head } = moment
  const settled = entries.filter(({ settledAt }) => settledAt && settledAt.number + REORG_DEPTH > head.number)
  const gone: Entry[] = []
  for (const entry of settled.sort((a, b) => b.settledAt!.time - a.settledAt!.time)) {
    const { number, hash } = entry.settledAt!
    const canonical = number < head.number ? await headerAt(client, number) : head
    if (canonical?.hash === hash) break
    gone.push(entry)
  }
  // Oldest first, so that if the node fails halfway, the newest still shows that the work is unfinished. Their time
  // stays for the same reason.
  for (const entry of gone.reverse()) await refresh(wallet, { ...moment, now: entry.settledAt!.time }, entry, true)
}

async function follow(wallet: Wallet, moment: Moment, entry: Entry): Promise<void> {
  const current = await refresh(wallet, moment, entry)
  if (current.state !== 'pending' || current.cause === 'no-event') return
  const leading = leadingAttempt(current)
  if (current.attempts.length === 0) await submitSigned(wallet, moment, current)
  else if (leading?.delivery === 'unknown' && leading.raw) await deliver(wallet, moment.client, current, leading)
}

/** Whether `other` must come to an end before the queued `entry` is signed. */
function holdsUp(other: Entry, entry: Entry, isEarlier: boolean): boolean {
  if (!isOpen(other) || (other.state === 'queued' && !isEarlier)) return false
  if (other.id === entry.after) return true
  if (!competes(other)) return false
  // An export of one of the wallet's accounts, submitted from another.
  const carries =
    entry.operation && other.operation && operationHash(entry.operation) === operationHash(other.operation)
  if (carries && other.state === 'executable') return false
  const [theirs, ours] = [other.request, entry.request]
  if (theirs.type !== 'plain' && ours.type !== 'plain' && theirs.account === ours.account) return true
  const payer = (other.attempts.at(-1) ?? other.terms)?.payer
  return other.state === 'pending' && payer === entry.terms?.payer
}

async function noteCause(wallet: Wallet, id: string, cause: Cause): Promise<void> {
  const entry = await wallet.outbox.get(id)
  if (entry.cause !== cause) await wallet.outbox.save({ ...entry, cause })
}

async function startIfDue(wallet: Wallet, moment: Moment, entry: Entry): Promise<void> {
  const entries = await wallet.outbox.onChain(entry.chainId)
  const position = entries.findIndex(({ id }) => id === entry.id)
  const before = entries.find(({ id }) => id === entry.after)
  if (moment.now - entry.createdAt > START_WITHIN_MS) await giveUp(wallet, entry, 'It could not start within an hour.')
  else if (entries.some((other, i) => holdsUp(other, entry, i < position))) await noteCause(wallet, entry.id, 'waiting')
  else if (entry.after && before?.state !== 'done')
    await giveUp(wallet, entry, 'The step before it did not go through.')
  else await start(wallet, moment, entry)
}

/** Returns what went wrong, by entry id. One entry's trouble does not stop the others. */
export async function advance(wallet: Wallet, chainId: number): Promise<Map<string, unknown>> {
  const moment = await momentOf(wallet, chainId)
  await undoReorg(wallet, moment, await wallet.outbox.onChain(chainId))

  const failures = new Map<string, unknown>()
  const entries = await wallet.outbox.onChain(chainId)
  const awaitsReceipt = ({ state, settledAt, receipt }: Entry): boolean =>
    !!settledAt && !receipt && state !== 'expired' && moment.now - settledAt.time < LATE_RECEIPT_MS
  const signed = entries.filter((entry) => (isOpen(entry) && entry.state !== 'queued') || awaitsReceipt(entry))
  for (const entry of [...signed, ...entries.filter(({ state }) => state === 'queued')]) {
    try {
      await (entry.state === 'queued' ? startIfDue : follow)(wallet, moment, entry)
    } catch (error) {
      if (error instanceof LockedError) await noteCause(wallet, entry.id, 'locked')
      else failures.set(entry.id, error)
    }
  }
  return failures
}
