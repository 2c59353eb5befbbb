import { formatBlock, numberToHex, type Client, type Hash } from 'viem'
import { TwofoldError } from '../protocol/errors.ts'
import { unlessRefused } from './node-errors.ts'

export interface Header {
  number: bigint
  hash: Hash
  timestamp: bigint
  /** Null on a chain without EIP-1559. */
  baseFee: bigint | null
}

/** Null if the node has no such block. */
export async function headerAt(client: Client, block: bigint | 'latest'): Promise<Header | null> {
  const tag = block === 'latest' ? block : numberToHex(block)
  const answer = await client.request({ method: 'eth_getBlockByNumber', params: [tag, false] })
  if (!answer) return null
  const { number, hash, timestamp, baseFeePerGas } = formatBlock(answer)
  return { number: number!, hash: hash!, timestamp, baseFee: baseFeePerGas }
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
