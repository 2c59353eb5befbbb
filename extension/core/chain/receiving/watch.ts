// A node that is behind cuts a range of logs short and does not say so. So each look reads the newest `overlap` blocks
// again, and a block is closed only by a reading at which it lay deeper than that. The cursor notes what was reported.
import type { Client, Hash } from 'viem'
import { getChainId } from 'viem/actions'
import { TwofoldError } from '../../base/errors.ts'
import { latestHeader, type Header } from '../blocks.ts'
import { smaller } from '../fees.ts'
import { knownHeader } from '../lag.ts'
import { explain, nodeIsBehind, unlessRefused } from '../node-errors.ts'
import { operationVerifier, type OperationVerifier } from '../verify/transaction.ts'
import { wrongChain } from './check.ts'
import { decodeCursor, encodeCursor, type Noted, type Position } from './cursor.ts'
import { confirmedBlock, isReplaced } from './depth.ts'
import { follow } from './follow.ts'
import { leadReader } from './leads.ts'
import { parseWatched, type Watched } from './terms.ts'
import type { BlockId, Unknown, WatchOptions, WatchUpdate } from './types.ts'

/** The chain has changed below the blocks that a watch reads again, so what it reported earlier may be undone. */
export class DeepReorgError extends TwofoldError {
  override name = 'DeepReorgError'
  constructor(block: bigint) {
    super(
      `Block ${block} is not the one that this watch passed: the chain was restarted or deeply reorganised. ` +
        'Check the latest payments again, and watch from an earlier fromBlock without the cursor.',
    )
  }
}

/** A transaction that stays unknown is tried again after 1, 2, 4 and at most this many looks. */
const MAX_LOOKS_BETWEEN_TRIES = 256

type Findings = Omit<WatchUpdate, 'cursor'>

/** Each call of the result looks once, and advances `position` by what it has put into `update`, even if it throws. */
function looker(client: Client, watched: Watched, position: Position): (update: Findings) => Promise<void> {
  const reader = leadReader(client, watched)
  const tries = new WeakMap<Noted, { gap: number; dueAt: number }>()
  let looks = 0
  let lastHead: BlockId | null = null

  /** Null if the node no longer has the block. */
  const hashAt = async (block: bigint): Promise<Hash | null> =>
    (await unlessRefused(knownHeader(client, block)))?.hash ?? null

  async function dropIfReplaced(noted: Noted, update: Findings): Promise<boolean> {
    if (!(await isReplaced(client, noted.block))) return false
    position.noted = position.noted.filter((other) => other !== noted)
    update.reorged.push(...noted.received.map((id) => ({ id, transactionHash: noted.transactionHash })))
    return true
  }

  async function findReorgs(head: Header, next: bigint, lastClosed: bigint, update: Findings): Promise<void> {
    const hasGrown = lastHead && (lastHead.hash === head.hash || (await hashAt(lastHead.number)) === lastHead.hash)
    if (!hasGrown) reader.forget()
    const parentHash = position.parentHash && (await hashAt(next - 1n))
    if (parentHash && parentHash !== position.parentHash) throw new DeepReorgError(next - 1n)
    for (const noted of position.noted) {
      const { number } = noted.block
      if (number >= next && (!hasGrown || number <= lastClosed)) await dropIfReplaced(noted, update)
    }
    lastHead = head
  }

  /** An error ends the look, but the next one passes this transaction by, so that no single one can stop the watch. */
  async function attempt(noted: Noted, verify: OperationVerifier, update: Findings): Promise<void> {
    const isRetry = noted.unknown
    const gap = Math.min(2 * (tries.get(noted)?.gap ?? 0.5), MAX_LOOKS_BETWEEN_TRIES)
    tries.set(noted, { gap, dueAt: looks + gap })
    function note(doubt: Omit<Unknown, 'status'> | null): void {
      noted.unknown = doubt !== null
      if (!doubt || isRetry) return
      update.unknown.push({ reason: doubt.reason, summary: doubt.summary, transactionHash: noted.transactionHash })
    }
    try {
      if (!isRetry || !(await dropIfReplaced(noted, update))) note(await follow(client, verify, watched, noted, update))
    } catch (error) {
      note({ reason: 'node-error', summary: explain(error) })
      throw error
    }
  }

  return async (update) => {
    looks++
    const served = await getChainId(client)
    if (served !== watched.chainId) throw new TwofoldError(wrongChain(watched.chainId, served).summary)
    const head = await latestHeader(client)
    const fromBlock = (position.next ??= head.number + 1n)
    if (position.parentHash && head.number < fromBlock - 1n) throw nodeIsBehind()
    const top = await confirmedBlock(client, head, watched.confirmations)
    const lastClosed = smaller(top, head.number - watched.overlap)
    await findReorgs(head, fromBlock, lastClosed, update)

    const verify = operationVerifier(client, watched.chainId)
    const { leads, toBlock } = await reader.read({ fromBlock, toBlock: top }, lastClosed)
    for (const { transactionHash, block } of leads) {
      const known = position.noted.find((noted) => noted.transactionHash === transactionHash)
      if (known && (known.block.hash === block.hash || !(await dropIfReplaced(known, update)))) continue
      const noted = { transactionHash, block, received: [], refused: [], unknown: false }
      position.noted.push(noted)
      await attempt(noted, verify, update)
    }

    const closed = smaller(toBlock, lastClosed)
    if (closed >= fromBlock) {
      position.parentHash = await hashAt(closed)
      position.next = closed + 1n
      position.noted = position.noted.filter(({ block, unknown }) => unknown || block.number > closed)
    }
    update.caughtUp = toBlock === top
    for (const noted of position.noted) {
      if (noted.unknown && (tries.get(noted)?.dueAt ?? 0) <= looks) await attempt(noted, verify, update)
    }
  }
}

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    function end(): void {
      clearTimeout(timer)
      signal?.removeEventListener('abort', end)
      resolve()
    }
    const timer = setTimeout(end, signal?.aborted ? 0 : ms)
    signal?.addEventListener('abort', end)
  })
}

/**
 * Reports the payments of Twofold accounts to a payee, with one update for each look at the chain. It starts at
 * `cursor`, or else at `fromBlock`, or else at the next block. A fault of the node is an update's `problem`: it throws
 * only for a malformed option and a `DeepReorgError`.
 */
export async function* watchPayments(client: Client, options: WatchOptions): AsyncGenerator<WatchUpdate, void> {
  const watched = parseWatched(options)
  const { chainId, payee, fromBlock, pollingInterval } = watched
  const { cursor = null, signal } = options
  const position =
    cursor === null ? { chainId, payee, next: fromBlock, parentHash: null, noted: [] } : decodeCursor(cursor, watched)
  const look = looker(client, watched, position)

  while (!signal?.aborted) {
    const update: Findings = { reorged: [], received: [], refused: [], unknown: [], problem: null, caughtUp: false }
    try {
      await look(update)
    } catch (error) {
      if (error instanceof DeepReorgError) throw error
      update.problem = explain(error)
    }
    yield { ...update, cursor: encodeCursor(position) }
    if (update.caughtUp || update.problem) await pause(pollingInterval, signal)
  }
}
