import { keccak256, stringToHex, type Hash } from 'viem'
import { CODES } from '../../provider/wire.ts'
import type { Entry } from '../payments/outbox/entry.ts'
import type { Trace } from '../payments/outbox/trace.ts'
import type { DappsContext } from './context.ts'
import { RpcError } from './errors.ts'

// Finds what a site has sent, among the rows of the outbox.

export function batchKeyOf(batchId: string): Hash {
  return keccak256(stringToHex(batchId))
}

export async function findEntry(wallet: DappsContext, entryId: string): Promise<Entry | undefined> {
  return (await wallet.outbox.all()).find(({ id }) => id === entryId)
}

async function findBatch(wallet: DappsContext, origin: string, batchId: string): Promise<Trace | undefined> {
  const key = batchKeyOf(batchId)
  return (await wallet.outbox.tracesOf(origin)).find(({ batchKey }) => batchKey === key)
}

export async function assertUnusedId(wallet: DappsContext, origin: string, batchId: string): Promise<void> {
  if (await findBatch(wallet, origin, batchId))
    throw new RpcError(CODES.duplicateId, 'A batch with this id was sent already.')
}

export async function requireBatch(wallet: DappsContext, origin: string, batchId: unknown): Promise<Trace> {
  const sent = typeof batchId === 'string' && (await findBatch(wallet, origin, batchId))
  if (!sent) throw new RpcError(CODES.unknownBatch, 'This site has sent no batch with this id.')
  return sent
}
