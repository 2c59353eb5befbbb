import { numberToHex, zeroHash, type Hash, type RpcTransaction, type RpcTransactionReceipt } from 'viem'
import { looksLike } from '../../core/chain/events.ts'
import { callsOf } from '../../core/protocol/operation.ts'
import { isOpen, leadingAttempt } from '../payments/outbox/entry.ts'
import type { Trace } from '../payments/outbox/trace.ts'
import type { DappsContext } from './context.ts'
import { askNode } from './reads.ts'
import { findEntry, requireBatch } from './sent.ts'
import { chosenNetwork } from './sites.ts'

// What a site hears about its own payments. On the chain, the fee address calls the account. The site gets the
// transaction that it asked for, from the account, under the hash that it was given, however it came to be executed.

type MinedLog = RpcTransactionReceipt['logs'][number]

/** By entry: a look that has not begun yet, which any number of polls can share. */
const nextLooks = new Map<string, Promise<void>>()

/** Libraries ask once per block. An answer older than the node's would leave them waiting for the next one. */
async function upToDate(wallet: DappsContext, sent: Trace): Promise<Trace> {
  const { id: entryId, chainId, origin } = sent
  const entry = await findEntry(wallet, entryId)
  if (entry && isOpen(entry) && !nextLooks.has(entryId)) {
    const turn = wallet.tracker.exclusive(chainId, async () => void nextLooks.delete(entryId))
    nextLooks.set(
      entryId,
      turn.then(() => wallet.tracker.look(chainId)),
    )
  }
  await nextLooks.get(entryId)
  return (await wallet.outbox.tracesOf(origin)).find((it) => it.id === entryId) ?? sent
}

/** The logs that follow the operation's own event. The account's events hold its keys, and mean nothing to a site. */
function logsOfCalls({ account, nonce }: Trace, logs: MinedLog[]): MinedLog[] {
  const isOwn = ({ address }: MinedLog): boolean => address.toLowerCase() === account.toLowerCase()
  const isOperation = (log: MinedLog): boolean => isOwn(log) && looksLike(log, 'batch')
  const start = logs.findIndex((log) => isOperation(log) && BigInt(log.topics[1] ?? 0) === nonce)
  const after = logs.slice(start + 1)
  const end = after.findIndex(isOperation)
  return after.slice(0, end < 0 ? undefined : end).filter((log) => !isOwn(log))
}

/** The receipt says success only if the calls ran and no token declined: a cancellation is a successful transaction too. */
export async function receiptFor(wallet: DappsContext, sent: Trace): Promise<RpcTransactionReceipt | null> {
  const { hash, state } = sent
  // The wallet has not seen the receipt yet, and so does not know what it says.
  if (state === 'pending') return null
  const found = hash && (await askNode(wallet, sent.chainId, 'eth_getTransactionReceipt', [hash]))
  if (!found) return null
  const receipt = found as RpcTransactionReceipt
  const done = state === 'done'
  return {
    ...receipt,
    from: sent.account,
    to: sent.to,
    contractAddress: null,
    status: done ? '0x1' : '0x0',
    logs: done || state === 'declined' ? logsOfCalls(sent, receipt.logs) : [],
  }
}

/** It is described from the wallet's own record, so it is there even before the node has seen it. */
export async function transactionFor(wallet: DappsContext, sent: Trace, hash: Hash): Promise<object> {
  const { account, to, value, chainId, nonce } = sent
  const entry = await findEntry(wallet, sent.id)
  const attempt = entry && (leadingAttempt(entry) ?? entry.attempts.at(-1))
  const [call, second] = entry?.operation ? callsOf(entry.operation.action) : []
  const found = sent.hash && (await askNode(wallet, chainId, 'eth_getTransactionByHash', [sent.hash]))
  const mined = found as RpcTransaction | null
  return {
    hash,
    from: account,
    to,
    value: numberToHex(value),
    input: call && !second ? call.data : '0x',
    nonce: numberToHex(nonce),
    chainId: numberToHex(chainId),
    type: '0x0',
    gas: mined?.gas ?? numberToHex(attempt?.gas ?? 0n),
    gasPrice: mined?.gasPrice ?? numberToHex(attempt?.fees.maxPrice ?? 0n),
    blockHash: mined?.blockHash ?? null,
    blockNumber: mined?.blockNumber ?? null,
    transactionIndex: mined?.transactionIndex ?? null,
    // Libraries insist on a signature. The real one is the fee address's.
    r: zeroHash,
    s: zeroHash,
    v: numberToHex(BigInt(chainId) * 2n + 35n),
  }
}

export async function lookUp(
  wallet: DappsContext,
  origin: string,
  method: 'eth_getTransactionReceipt' | 'eth_getTransactionByHash',
  params: unknown[],
): Promise<unknown> {
  const hash = (typeof params[0] === 'string' ? params[0].toLowerCase() : '0x') as Hash
  const own = (await wallet.outbox.tracesOf(origin)).find((sent) => sent.hash === hash || sent.hashes.includes(hash))
  if (!own) return askNode(wallet, (await chosenNetwork(wallet)).chainId, method, params)
  const sent = await upToDate(wallet, own)
  return method === 'eth_getTransactionReceipt' ? receiptFor(wallet, sent) : transactionFor(wallet, sent, hash)
}

export function isUnsettled({ state }: Trace): boolean {
  return state === 'queued' || state === 'pending' || state === 'executable'
}

/** EIP-5792: 100 pending, 200 executed, 400 not executed and never will be, 500 failed, 600 failed in part. */
export async function statusFor(wallet: DappsContext, sent: Trace, id: unknown): Promise<object> {
  const receipt = await receiptFor(wallet, sent)
  const { state, cause } = sent
  const reverted = cause === 'reverted'
  const executed = state === 'done' ? 200 : state === 'declined' ? (cause === 'partly' ? 600 : 500) : null
  const status = executed ? (receipt ? executed : 100) : reverted ? 500 : isUnsettled(sent) ? 100 : 400
  const receipts = (receipt && (executed || reverted) ? [receipt] : []).map((it) => ({
    logs: it.logs.map(({ address, topics, data }) => ({ address, topics, data })),
    status: it.status,
    blockHash: it.blockHash,
    blockNumber: it.blockNumber,
    gasUsed: it.gasUsed,
    transactionHash: it.transactionHash,
  }))
  return { version: '2.0.0', id, chainId: numberToHex(sent.chainId), atomic: true, status, receipts }
}

export async function batchStatus(wallet: DappsContext, origin: string, id: unknown): Promise<object> {
  return statusFor(wallet, await upToDate(wallet, await requireBatch(wallet, origin, id)), id)
}
