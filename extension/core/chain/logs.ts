import { formatLog, numberToHex, type Address, type Client, type Hex, type Log } from 'viem'
import { findCause, NodeUnavailableError, refusalOf, unlessRefused } from './node-errors.ts'

export interface LogFilter {
  address?: Address | Address[]
  topics?: (Hex | Hex[] | null)[]
}

export type MinedLog = Log<bigint, number, false>

/** Both ends are included. */
export interface BlockRange {
  fromBlock: bigint
  toBlock: bigint
}

export interface LogChunk extends BlockRange {
  logs: MinedLog[]
}

/** Where EIP-7708 reports each movement of the chain's own coin, in the shape of an ERC-20 `Transfer`. */
export const COIN_LOGGER: Address = '0xffffFFFfFFffffffffffffffFfFFFfffFFFfFFfE'

/** A node that has not reached `toBlock` may answer for the blocks that it has, and not say so. */
export async function readLogs(client: Client, filter: LogFilter, range: BlockRange): Promise<MinedLog[]> {
  const blocks = { fromBlock: numberToHex(range.fromBlock), toBlock: numberToHex(range.toBlock) }
  const answer = await client.request({ method: 'eth_getLogs', params: [{ ...filter, ...blocks }] })
  return answer.filter(({ removed }) => !removed).map((log) => formatLog(log) as MinedLog)
}

/** Every log of one block, or null if the node does not give its receipts. */
export async function logsOfReceipts(client: Client, block: bigint): Promise<MinedLog[] | null> {
  const receipts = await unlessRefused(client.request({ method: 'eth_getBlockReceipts', params: [numberToHex(block)] }))
  return receipts?.flatMap(({ logs }) => logs).map((log) => formatLog(log) as MinedLog) ?? null
}

/**
 * Whether fewer blocks might be served. Nodes word their caps in many ways, and some just fail or hang on a wide range,
 * so every refusal counts. A rate limit does not.
 */
export function mayBeTooWide(error: unknown): boolean {
  const kind = findCause(error, NodeUnavailableError)?.kind
  return refusalOf(error) !== undefined || kind === 'timeout' || kind === 'server'
}

/** The logs of a range, oldest first, in chunks that the node accepts. A failure for a single block is passed on. */
export async function* scanLogs(
  client: Client,
  filter: LogFilter,
  firstBlock: bigint,
  lastBlock: bigint,
): AsyncGenerator<LogChunk> {
  let span = lastBlock - firstBlock + 1n
  for (let fromBlock = firstBlock; fromBlock <= lastBlock;) {
    const toBlock = fromBlock + span - 1n < lastBlock ? fromBlock + span - 1n : lastBlock
    let logs: MinedLog[]
    try {
      logs = await readLogs(client, filter, { fromBlock, toBlock })
    } catch (error) {
      if (toBlock === fromBlock || !mayBeTooWide(error)) throw error
      span = (toBlock - fromBlock + 1n) / 2n
      continue
    }
    yield { logs, fromBlock, toBlock }
    fromBlock = toBlock + 1n
  }
}
