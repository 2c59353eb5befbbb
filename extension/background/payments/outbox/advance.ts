import { toJson } from '../../../core/base/json.ts'
import type { Header } from '../../../core/chain/blocks.ts'
import { operationHash } from '../../../core/protocol/operation.ts'
import { liveAsks, OwnerNeededError } from '../../accounts/owner-asks.ts'
import { LockedError } from '../../vault/vault.ts'
import { deliver, isSendable } from './attempts.ts'
import type { OutboxContext } from './context.ts'
import {
  awaitsReceipt,
  competes,
  isDue,
  isOpen,
  isSameRequest,
  isSigned,
  leadingAttempt,
  type Entry,
  type QueuedEntry,
  type SettledEntry,
  type SignedEntry,
} from './entry.ts'
import { noteGenesis, stands, type Moment } from './moment.ts'
import { observe } from './observe.ts'
import { TOO_LATE } from './obstacles.ts'
import { START_WITHIN_MS } from './seal.ts'
import { giveUp, start } from './start.ts'
import { submitSigned } from './submit.ts'
import { observed } from './transitions.ts'

// One look at one chain: brings every entry up to date, then starts those whose turn has come.

/** Far past finality on Ethereum, where that is 64 to 95 blocks, and half an hour of a rollup with 2-second blocks. */
const REORG_DEPTH = 1024n

/** All that a look can change about a row, to tell whether it needs to be stored. */
function standingOf(entry: SignedEntry): string {
  const { state, cause, hash, receipt, settledAt } = entry
  return toJson([state, cause, entry.state === 'executable' ? entry.detail : null, hash, receipt, settledAt])
}

/** Stores what the chain now says about a signed entry. */
export async function refresh(
  wallet: OutboxContext,
  moment: Moment,
  entry: SignedEntry,
  reorged = false,
): Promise<SignedEntry> {
  const head = { number: moment.head.number, hash: moment.head.hash, time: moment.now }
  const next = observed(entry, await observe(moment, entry), head, reorged)
  if (standingOf(next) === standingOf(entry)) return entry
  await wallet.outbox.save(next)
  return next
}

/**
 * Notices a reorg or a restart, and looks again at entries that were settled on blocks that are gone. A block that
 * stands vouches for all before it. Returns whether the chain up to the head is now accounted for.
 */
async function followChain(wallet: OutboxContext, moment: Moment, vouched: Header | undefined): Promise<boolean> {
  const { client, head, network } = moment
  if (vouched && [head.hash, head.parentHash].includes(vouched.hash)) return true
  const recent = async (): Promise<SettledEntry[]> =>
    (await wallet.outbox.onChain(network.chainId))
      .filter((entry) => entry.settledAt !== null)
      .filter(({ settledAt }) => settledAt.number + REORG_DEPTH > head.number)
      .sort((a, b) => b.settledAt.time - a.settledAt.time)
  const [newest] = await recent()
  if (newest && (await stands(client, head, newest.settledAt))) return true

  await noteGenesis(wallet, moment)
  const gone: SettledEntry[] = []
  let certain = true
  for (const entry of await recent()) {
    const standing = await stands(client, head, entry.settledAt)
    if (standing) break
    if (standing === null) certain = false
    else gone.push(entry)
  }
  // Oldest first, so that if the node fails halfway, the newest still shows that the work is unfinished. Their time
  // stays for the same reason.
  for (const entry of gone.reverse()) await refresh(wallet, { ...moment, now: entry.settledAt.time }, entry, true)
  return certain
}

async function follow(wallet: OutboxContext, moment: Moment, entry: SignedEntry): Promise<void> {
  const current = await refresh(wallet, moment, entry)
  if (current.state !== 'pending' || current.cause === 'no-event') return
  const leading = leadingAttempt(current)
  if (current.operation && current.terms && current.attempts.length === 0) {
    await submitSigned(wallet, moment, current, current.terms)
  } else if (leading?.delivery === 'unknown' && isSendable(leading)) {
    await deliver(wallet, moment.client, current, leading)
  }
}

/** Whether `other` must come to an end before the queued `entry` is signed. */
function holdsUp(other: Entry, entry: QueuedEntry, isEarlier: boolean): boolean {
  if (other === entry || !isOpen(other) || (other.state === 'queued' && !isEarlier)) return false
  if (other.id === entry.after) return true
  const [theirs, ours] = [other.request, entry.request]
  // It fills a nonce that the others wait for.
  const fills = ours.type !== 'foreign' && ours.nonce !== undefined
  if (fills && (other.cause === 'gap' || other.cause === 'waiting')) return false
  // An operation at another nonce may yet be paid. An equal one beside it would be paid as well.
  if (!competes(other)) return isSameRequest(theirs, ours)
  // An export of one of the wallet's accounts, submitted from another.
  const carries =
    entry.operation && other.operation && operationHash(entry.operation) === operationHash(other.operation)
  if (carries && other.state === 'executable') return false
  if (theirs.type !== 'plain' && ours.type !== 'plain' && theirs.account === ours.account) return true
  const payer = (other.attempts.at(-1) ?? other.terms)?.payer
  return other.state === 'pending' && payer === entry.terms?.payer
}

async function noteCause(wallet: OutboxContext, entry: QueuedEntry, cause: QueuedEntry['cause']): Promise<QueuedEntry> {
  if (entry.cause === cause) return entry
  const next = { ...entry, cause }
  await wallet.outbox.save(next)
  return next
}

/** The row is read anew, since it may have been signed just before the vault locked. */
async function noteLocked(wallet: OutboxContext, id: string): Promise<void> {
  const entry = await wallet.outbox.get(id)
  if ((entry.state === 'queued' || entry.state === 'pending') && entry.cause !== 'locked') {
    await wallet.outbox.save({ ...entry, cause: 'locked' })
  }
}

/**
 * Whether one of a row's earlier tries has been paid. An expiry rested on a node's word, so it is judged once more, at
 * the block that gives the new row its nonce.
 */
async function isPaidAfterAll(wallet: OutboxContext, moment: Moment, entry: Entry, entries: Entry[]): Promise<boolean> {
  const others = entries.filter((other) => other !== entry)
  const earlier = others.find(({ id }) => id === entry.replaces)
  if (!earlier) return false
  if (earlier.state === 'done') return true
  if (earlier.state === 'expired' && ['done', 'declined'].includes((await observe(moment, earlier)).state)) {
    await refresh(wallet, moment, earlier, true)
    return true
  }
  return isPaidAfterAll(wallet, moment, earlier, others)
}

async function awaitsOwner(wallet: OutboxContext, { id }: QueuedEntry): Promise<boolean> {
  return (await liveAsks(wallet, { kind: 'row', id })).some(({ signature }) => !signature)
}

async function startIfDue(wallet: OutboxContext, moment: Moment, { id, chainId }: QueuedEntry): Promise<void> {
  const entries = await wallet.outbox.onChain(chainId)
  const position = entries.findIndex((other) => other.id === id)
  const entry = entries[position]
  if (entry?.state !== 'queued') return
  if (moment.now - entry.createdAt > START_WITHIN_MS) await giveUp(wallet, entry, TOO_LATE)
  else if (entries.some((other, i) => holdsUp(other, entry, i < position))) await noteCause(wallet, entry, 'waiting')
  else if (await isPaidAfterAll(wallet, moment, entry, entries))
    await giveUp(wallet, entry, 'The one whose place it was to take has been paid after all.')
  else if (!isDue(entry, entries)) await giveUp(wallet, entry, 'The step before it did not go through.')
  else if (await awaitsOwner(wallet, entry)) await noteCause(wallet, entry, 'owner')
  // If the node fails now, a row that waited must count as moving, so that it is tried again soon.
  else await start(wallet, moment, entry.cause === 'locked' ? entry : await noteCause(wallet, entry, null))
}

export interface Look {
  /** What went wrong, by entry id. One entry's trouble does not stop the others. */
  failures: Map<string, unknown>
  /** A head up to which no reorg or restart has gone unnoticed. Pass it to the next look. */
  vouched: Header | undefined
}

export async function advance(wallet: OutboxContext, moment: Moment, vouched: Header | undefined): Promise<Look> {
  const accountedFor = await followChain(wallet, moment, vouched)

  const failures = new Map<string, unknown>()
  const entries = await wallet.outbox.onChain(moment.network.chainId)
  const signed = entries.filter(isSigned).filter((it) => isOpen(it) || awaitsReceipt(it, moment.now))
  for (const entry of [...signed, ...entries.filter((it) => it.state === 'queued')]) {
    try {
      await (entry.state === 'queued' ? startIfDue(wallet, moment, entry) : follow(wallet, moment, entry))
    } catch (error) {
      if (error instanceof LockedError) await noteLocked(wallet, entry.id)
      else if (error instanceof OwnerNeededError && entry.state === 'queued')
        await noteCause(wallet, { ...entry, cause: null }, 'owner')
      else failures.set(entry.id, error)
    }
  }
  return { failures, vouched: accountedFor ? moment.head : undefined }
}
