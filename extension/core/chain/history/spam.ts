import { getAddress, size, type Address } from 'viem'
import { accountEvent, looksLike } from '../events.ts'
import { COIN_LOGGER, type MinedLog } from '../logs.ts'
import { GRANT_TOPICS } from './logs.ts'

// Any contract can report any number of transfers to any address. These are the most that are kept of one range.

const MAX_CONTRACTS = 100
const MAX_LOGS_OF_CONTRACT = 100
const MAX_LOG_BYTES = 8192
/** A log without its block's time costs a request. */
const MAX_UNDATED_BLOCKS = 25

/**
 * Leaves out the oldest logs of contracts that are not `known`, past the limits above. What happened in a transaction
 * in which the account signed something always stays, and so does a payment from another Twofold account.
 */
export function thinSpam(
  account: Address,
  logs: readonly MinedLog[],
  known: readonly Address[],
): { logs: MinedLog[]; thinned: boolean } {
  const wanted = new Set([account, COIN_LOGGER, ...known].map((address) => address.toLowerCase()))
  const operated = logs.filter((log) => looksLike(log, 'transfer', 'batch') && getAddress(log.address) === account)
  const signed = new Set(operated.map(({ transactionHash }) => transactionHash))
  const counts = new Map<string, number>()
  const undated = new Set<bigint>()
  let thinned = false

  function keeps(log: MinedLog): boolean {
    const contract = log.address.toLowerCase()
    if (wanted.has(contract) || signed.has(log.transactionHash)) return true
    if (looksLike(log, 'transfer')) return accountEvent(log) !== null
    // An approval makes no row, so it must not use up the room of those that do.
    if (GRANT_TOPICS.includes(log.topics[0]!)) return false
    const count = counts.get(contract) ?? 0
    const hasRoom = count > 0 ? count < MAX_LOGS_OF_CONTRACT : counts.size < MAX_CONTRACTS
    const datable = !!log.blockTimestamp || undated.has(log.blockNumber) || undated.size < MAX_UNDATED_BLOCKS
    if (!hasRoom || !datable || size(log.data) > MAX_LOG_BYTES) {
      thinned = true
      return false
    }
    counts.set(contract, count + 1)
    if (!log.blockTimestamp) undated.add(log.blockNumber)
    return true
  }

  const kept = logs.toReversed().filter(keeps).reverse()
  return { logs: kept, thinned }
}
