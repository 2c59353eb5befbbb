import { formatLog, numberToHex, type Address, type Client, type Hex, type Log } from 'viem'
import { refusalOf } from './node-errors.ts'

export interface LogFilter {
  address?: Address | Address[]
  topics?: (Hex | Hex[] | null)[]
}

export type MinedLog = Log<bigint, number, false>

export interface LogChunk {
  logs: MinedLog[]
  fromBlock: bigint
  toBlock: bigint
}

/**
 * The logs of a range, oldest first, in chunks that the node accepts. Nodes word their caps in many ways and some
 * suggest the very range that they refused, so any refusal halves the range; one of a single block is passed on.
 */
export async function* scanLogs(
  client: Client,
  filter: LogFilter,
  firstBlock: bigint,
  lastBlock: bigint,
): AsyncGenerator<LogChunk> {
  let span = lastBlock - firstBlock + 1n
  for (let fromBlock = firstBlock; fromBlock <= lastBlock;) {
    const toBlock = fromBlock + span - 1n < lastBlock ? fromBlock + span - 1n : lastBlock
    const range = { fromBlock: numberToHex(fromBlock), toBlock: numberToHex(toBlock) }
    let logs: MinedLog[]
    try {
      const answer = await client.request({ method: 'eth_getLogs', params: [{ ...filter, ...range }] })
      logs = answer.filter(({ removed }) => !removed).map((log) => formatLog(log) as MinedLog)
    } catch (error) {
      if (toBlock === fromBlock || !refusalOf(error)) throw error
      span = (toBlock - fromBlock + 1n) / 2n
      continue
    }
    yield { logs, fromBlock, toBlock }
    fromBlock = toBlock + 1n
  }
}
