import { keccak256, stringToHex, type Address, type Hash } from 'viem'
import { CODES } from '../../provider/wire.ts'
import { isOpen, type Entry } from '../payments/outbox/entry.ts'
import type { OutboxStore } from '../payments/outbox/store.ts'
import type { Store } from '../vault/storage.ts'
import type { DappsContext } from './context.ts'
import { RpcError } from './errors.ts'
import type { AskOf, StoredRequest } from './state.ts'

// Which site sent what, so that it can ask about a hash or a batch id later.

const KEPT = 200

type Progress = Pick<Entry, 'state' | 'cause' | 'hash'> & { hashes: Hash[]; nonce: bigint }

/** It outlives the outbox's row, but does not keep the calls' data. */
export interface Sent {
  origin: string
  entryId: string
  /** The hash of the batch's id, which the site chooses and which may be 8 kB long. */
  batchKey: Hash | null
  chainId: number
  account: Address
  to: Address
  value: bigint
  progress: Progress
}

const keyOf = (batchId: string): Hash => keccak256(stringToHex(batchId))

export async function recordSent(
  wallet: DappsContext,
  request: StoredRequest<AskOf<'calls'>>,
  entryId: string,
): Promise<void> {
  const { batchId, chainId, account, calls } = request.ask
  const { to, value } = calls.length === 1 ? calls[0]! : { to: account.address, value: 0n }
  const sent: Sent = {
    ...{ origin: request.origin, entryId, chainId, account: account.address, to, value },
    batchKey: batchId === null ? null : keyOf(batchId),
    progress: { state: 'queued', cause: null, hash: null, hashes: [], nonce: 0n },
  }
  await wallet.dapps.sent.update((all) => [...all.filter((it) => it.entryId !== entryId), sent].slice(-KEPT))
}

export async function forgetSent(wallet: DappsContext, entryId: string): Promise<void> {
  await wallet.dapps.sent.update((all) => all.filter((it) => it.entryId !== entryId))
}

export async function findEntry(wallet: DappsContext, entryId: string): Promise<Entry | undefined> {
  return (await wallet.outbox.all()).find(({ id }) => id === entryId)
}

function withProgress(all: Sent[], entries: readonly Entry[]): Sent[] {
  return all.map((sent) => {
    const entry = entries.find(({ id }) => id === sent.entryId)
    if (!entry) return sent
    const { state, cause, hash, attempts, operation } = entry
    const hashes = attempts.map((attempt) => attempt.hash)
    return { ...sent, progress: { state, cause, hash, hashes, nonce: operation?.nonce ?? 0n } }
  })
}

/** The outbox, noting the outcome of sites' rows, since it will drop them. A row discarded unsigned is never signed. */
export function notingOutcomes(outbox: OutboxStore, sent: Store<Sent[]>): OutboxStore {
  async function note(entries: readonly Entry[]): Promise<void> {
    const ofSites = entries.filter(({ origin }) => origin !== null)
    if (ofSites.length > 0) await sent.update((all) => withProgress(all, ofSites)).catch(() => {})
  }
  return {
    ...outbox,
    async save(...entries) {
      await outbox.save(...entries)
      await note(entries.filter((entry) => !isOpen(entry)))
    },
    async remove(id) {
      const leaving = (await outbox.all()).filter((entry) => entry.id === id)
      await outbox.remove(id)
      await note(leaving.map((entry) => (entry.state === 'queued' ? { ...entry, state: 'unsent' } : entry)))
    },
  }
}

export async function sentBy(wallet: DappsContext, origin: string): Promise<Sent[]> {
  const entries = await wallet.outbox.all()
  return withProgress(
    (await wallet.dapps.sent.get()).filter((sent) => sent.origin === origin),
    entries,
  )
}

async function findBatch(wallet: DappsContext, origin: string, batchId: string): Promise<Sent | undefined> {
  const key = keyOf(batchId)
  return (await sentBy(wallet, origin)).find(({ batchKey }) => batchKey === key)
}

export async function assertUnusedId(wallet: DappsContext, origin: string, batchId: string): Promise<void> {
  if (await findBatch(wallet, origin, batchId))
    throw new RpcError(CODES.duplicateId, 'A batch with this id was sent already.')
}

export async function requireBatch(wallet: DappsContext, origin: string, batchId: unknown): Promise<Sent> {
  const sent = typeof batchId === 'string' && (await findBatch(wallet, origin, batchId))
  if (!sent) throw new RpcError(CODES.unknownBatch, 'This site has sent no batch with this id.')
  return sent
}
