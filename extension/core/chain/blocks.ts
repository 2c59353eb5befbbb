import {
  createPublicClient,
  custom,
  formatBlock,
  numberToHex,
  type Client,
  type Hash,
  type Hex,
  type PublicClient,
} from 'viem'
import { TwofoldError } from '../base/errors.ts'
import { unlessRefused } from './node-errors.ts'

export interface Header {
  number: bigint
  hash: Hash
  parentHash: Hash
  timestamp: bigint
  gasLimit: bigint
  logsBloom: Hex | null
  /** Whether new state is paid apart from the cap on a transaction's gas. Amsterdam brought that and access lists. */
  countsStateGas: boolean
  /** Null on a chain without EIP-1559. */
  baseFee: bigint | null
}

/** Null if the node has no such block. */
export async function headerAt(client: Client, block: bigint | 'latest'): Promise<Header | null> {
  const tag = block === 'latest' ? block : numberToHex(block)
  const answer = await client.request({ method: 'eth_getBlockByNumber', params: [tag, false] })
  if (!answer) return null
  const { number, hash, parentHash, timestamp, gasLimit, logsBloom, baseFeePerGas } = formatBlock(answer)
  const countsStateGas = 'blockAccessListHash' in answer && answer.blockAccessListHash !== null
  return {
    number: number!,
    countsStateGas,
    hash: hash!,
    parentHash,
    timestamp,
    gasLimit,
    logsBloom,
    baseFee: baseFeePerGas,
  }
}

export async function latestHeader(client: Client): Promise<Header> {
  const header = await headerAt(client, 'latest')
  if (!header) throw new TwofoldError('The node has no blocks yet. Wait until it has synced.')
  return header
}

/** What tells a restarted development chain from the one before it. Null if the node does not keep block 0. */
export async function genesisHash(client: Client): Promise<Hash | null> {
  return (await unlessRefused(headerAt(client, 0n)))?.hash ?? null
}

/**
 * A client that reads at `head` whatever is asked of the latest block. Two answers of a public endpoint may come from
 * nodes that are some blocks apart, and figures of different blocks do not add up.
 */
export function atBlock(client: Client, head: Header): PublicClient {
  const pinned = (param: unknown): unknown => (param === 'latest' ? numberToHex(head.number) : param)
  const request = ({ method, params = [] }: { method: string; params?: unknown[] }): Promise<unknown> =>
    client.request({ method, params: method === 'eth_getBlockByNumber' ? params : params.map(pinned) } as never)
  return createPublicClient({ transport: custom({ request }, { retryCount: 0 }), ccipRead: false, cacheTime: 0 })
}
