import { pad, parseAbi, toEventSelector, type Address, type Client } from 'viem'
import { topicsOf } from '../events.ts'
import { COIN_LOGGER, readLogs, type BlockRange, type LogFilter, type MinedLog } from '../logs.ts'
import { WRAPPING_TOPICS } from '../movement-logs.ts'
import { PERMIT2, PERMIT2_TOPICS } from '../permit2.ts'

const [TRANSFER, SINGLE, BATCH, APPROVAL, APPROVAL_FOR_ALL] = parseAbi([
  'event Transfer(address, address, uint256)',
  'event TransferSingle(address, address, address, uint256, uint256)',
  'event TransferBatch(address, address, address, uint256[], uint256[])',
  'event Approval(address, address, uint256)',
  'event ApprovalForAll(address, address, bool)',
]).map((event) => toEventSelector(event))

export const APPROVAL_TOPICS = { amount: APPROVAL!, all: APPROVAL_FOR_ALL! }
/** The first topics of all logs that may give an allowance. */
export const GRANT_TOPICS = [APPROVAL!, APPROVAL_FOR_ALL!, ...PERMIT2_TOPICS]

/** The account's own logs, and those of other contracts that name it, by the topic in which they do. */
function filtersOf(account: Address, contracts: readonly Address[] | null): LogFilter[] {
  const named = pad(account).toLowerCase() as Address
  const others = [
    [[TRANSFER!, SINGLE!, BATCH!, ...topicsOf('transfer')], null, named],
    [[TRANSFER!, ...GRANT_TOPICS, WRAPPING_TOPICS.deposit, WRAPPING_TOPICS.withdrawal], named],
    [[SINGLE!, BATCH!], null, null, named],
  ]
  const among = contracts && { address: [COIN_LOGGER, PERMIT2, ...contracts] }
  return [...others.map((topics) => ({ topics, ...among })), { address: account }]
}

/** The logs in which tokens and NFTs say that they went to `holder`. */
export function arrivalFilters(holder: Address): LogFilter[] {
  const named = pad(holder).toLowerCase() as Address
  return [{ topics: [TRANSFER!, null, named] }, { topics: [[SINGLE!, BATCH!], null, null, named] }]
}

/** Each log once, in the chain's order. Where two answers name different blocks of one number, the later one holds. */
export function mergeLogs(answers: readonly (readonly MinedLog[])[]): MinedLog[] {
  const logs = answers.flat()
  const hashes = new Map(logs.map(({ blockNumber, blockHash }) => [blockNumber, blockHash]))
  const standing = logs.filter(({ blockNumber, blockHash }) => hashes.get(blockNumber) === blockHash)
  const unique = new Map(standing.map((log) => [`${log.blockNumber}.${log.logIndex}`, log]))
  return [...unique.values()].sort((a, b) => Number(a.blockNumber - b.blockNumber) || a.logIndex - b.logIndex)
}

/** All logs of a range that concern an account, in order. With `contracts`, other tokens than these are left out. */
export async function accountLogs(
  client: Client,
  account: Address,
  range: BlockRange,
  contracts: readonly Address[] | null,
): Promise<MinedLog[]> {
  const answers: MinedLog[][] = []
  for (const filter of filtersOf(account, contracts)) answers.push(await readLogs(client, filter, range))
  return mergeLogs(answers)
}
