import { pad, parseAbi, toEventSelector, type Address, type Client } from 'viem'
import { EVENT_TOPICS } from '../events.ts'
import { scanLogs, type LogFilter, type MinedLog } from '../logs.ts'

const [TRANSFER, SINGLE, BATCH, APPROVAL, APPROVAL_FOR_ALL] = parseAbi([
  'event Transfer(address, address, uint256)',
  'event TransferSingle(address, address, address, uint256, uint256)',
  'event TransferBatch(address, address, address, uint256[], uint256[])',
  'event Approval(address, address, uint256)',
  'event ApprovalForAll(address, address, bool)',
]).map((event) => toEventSelector(event))

export const APPROVAL_TOPICS = { amount: APPROVAL!, all: APPROVAL_FOR_ALL! }

/** The account's own logs, and those of other contracts that name it, by the topic in which they do. */
function filtersOf(account: Address, contracts: Address[] | null): LogFilter[] {
  if (contracts?.length === 0) return [{ address: account }]
  const named = pad(account).toLowerCase() as Address
  const others = [
    [[TRANSFER!, APPROVAL!, APPROVAL_FOR_ALL!], named],
    [[TRANSFER!, SINGLE!, BATCH!, EVENT_TOPICS.Transferred], null, named],
    [[SINGLE!, BATCH!], null, null, named],
  ]
  return [{ address: account }, ...others.map((topics) => ({ topics, ...(contracts && { address: contracts }) }))]
}

/**
 * All logs that concern an account, in order, from `fromBlock` to as far towards `lastBlock` as the node gives them in
 * one piece. With `contracts`, other contracts than these are left out.
 */
export async function nextAccountLogs(
  client: Client,
  account: Address,
  { fromBlock, lastBlock, contracts }: { fromBlock: bigint; lastBlock: bigint; contracts: Address[] | null },
): Promise<{ logs: MinedLog[]; toBlock: bigint }> {
  const found = new Map<string, MinedLog>()
  let toBlock = lastBlock
  for (const filter of filtersOf(account, contracts)) {
    for await (const chunk of scanLogs(client, filter, fromBlock, toBlock)) {
      for (const log of chunk.logs) found.set(`${log.blockNumber}.${log.logIndex}`, log)
      toBlock = chunk.toBlock
      break
    }
  }
  const logs = [...found.values()].filter(({ blockNumber }) => blockNumber <= toBlock)
  return { logs: logs.sort((a, b) => Number(a.blockNumber - b.blockNumber) || a.logIndex - b.logIndex), toBlock }
}
