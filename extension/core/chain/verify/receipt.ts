import {
  formatTransactionReceipt,
  getAddress,
  type Address,
  type Client,
  type Hash,
  type RpcTransactionReceipt,
} from 'viem'
import { isOperation, OPERATION_KINDS } from '../../protocol/records.ts'
import { CONTRACT_VERSIONS } from '../../protocol/versions.ts'
import { latestHeader } from '../blocks.ts'
import { accountEvent, looksLike, type OperationEvent } from '../events.ts'
import { askAgain, knownHeader } from '../lag.ts'
import type { MinedLog } from '../logs.ts'
import { nodeIsBehind, NodeUnavailableError } from '../node-errors.ts'
import type { Verification } from './types.ts'

export interface Mined {
  succeeded: boolean
  to: Address | null
  block: NonNullable<Verification['block']>
  logs: MinedLog[]
}

/** An operation with the logs between it and the same account's next one. */
export interface Placed {
  event: OperationEvent
  laterLogs: MinedLog[]
  /** Whether the transaction consists of this operation and nothing else. */
  direct: boolean
}

/** `unindexed` if the node says that the transaction is in a block, and has no receipt for it. */
async function lookUp(
  client: Client,
  hash: Hash,
): Promise<RpcTransactionReceipt | 'unindexed' | 'pending' | 'not-found'> {
  const receipt = await client.request({ method: 'eth_getTransactionReceipt', params: [hash] })
  if (receipt?.blockNumber) return receipt
  const transaction = await client.request({ method: 'eth_getTransactionByHash', params: [hash] })
  return transaction?.blockNumber ? 'unindexed' : transaction?.hash ? 'pending' : 'not-found'
}

/** A node that is behind denies a mined transaction, so a denial counts only if it is repeated. */
export async function findTransaction(client: Client, hash: Hash): Promise<Mined | 'pending' | 'not-found'> {
  const denials = new Set<unknown>()
  const answer = await askAgain(
    async () => {
      const found = await lookUp(client, hash)
      denials.add(found)
      return found
    },
    (found) => typeof found !== 'string',
  )
  if (typeof answer === 'string') {
    if (denials.has('unindexed')) throw new NodeUnavailableError(null, 'knows the transaction, but gives no receipt')
    return denials.has('pending') ? 'pending' : 'not-found'
  }
  const { status, to, blockNumber, blockHash, logs } = formatTransactionReceipt(answer)
  const [header, head] = await Promise.all([knownHeader(client, blockNumber), latestHeader(client)])
  if (!header?.hash) throw nodeIsBehind()
  // Some nodes keep the receipt of a block that a reorganisation took off the chain.
  if (header.hash !== blockHash) return 'pending'
  const confirmations = head.number > blockNumber ? head.number - blockNumber + 1n : 1n
  const block = { number: blockNumber, timestamp: header.timestamp, confirmations }
  return { succeeded: status !== 'reverted', to: to ? getAddress(to) : null, block, logs }
}

/** The logs that follow an operation in a receipt. Undefined if the receipt does not hold the operation. */
export function logsAfter({ account, nonce }: OperationEvent, logs: MinedLog[]): MinedLog[] | undefined {
  const { operations } = sortLogs({ to: null, logs })
  return operations.find(({ event }) => event.account === account && event.nonce === nonce)?.laterLogs
}

/** The operations of real accounts among a transaction's logs, and the contracts that only imitate one. */
export function sortLogs({ to, logs }: Pick<Mined, 'to' | 'logs'>): { operations: Placed[]; lookAlikes: Address[] } {
  const operations: Placed[] = []
  const running = new Map<Address, Placed>()
  const lookAlikes = new Set<Address>()
  for (const log of logs) {
    if (!looksLike(log, ...OPERATION_KINDS)) {
      for (const { laterLogs } of running.values()) laterLogs.push(log)
      continue
    }
    const event = accountEvent(log)
    if (!isOperation(event)) {
      lookAlikes.add(getAddress(log.address))
      continue
    }
    const entered = to === event.account || CONTRACT_VERSIONS.some(({ factory }) => factory === to)
    const placed = { event, laterLogs: [], direct: entered && operations.length === 0 }
    operations.push(placed)
    running.set(event.account, placed)
  }
  return { operations, lookAlikes: [...lookAlikes] }
}
