// Finding the transactions that may have paid a payee. Only their receipts tell whether they did.
import { erc20Abi, encodeEventTopics, HttpRequestError, pad, type Address, type Client, type Hash } from 'viem'
import { TwofoldError } from '../../base/errors.ts'
import { isOperation } from '../../protocol/records.ts'
import { accountEvent, looksLike, topicsOf } from '../events.ts'
import { askAgain } from '../lag.ts'
import { logsOfReceipts, scanLogs, type BlockRange, type LogFilter, type MinedLog } from '../logs.ts'
import { loggedMovements } from '../movement-logs.ts'
import { findCause, refusalOf } from '../node-errors.ts'
import { coinPaid } from './credits.ts'
import type { Watched } from './terms.ts'
import type { BlockId } from './types.ts'

export interface Lead {
  transactionHash: Hash
  block: BlockId
}

/** Logs are asked for so many blocks at once, and receipts, which take a request for each block, for so many. */
const STEP = { logs: 2000n, receipts: 100n }

/** A batch names its payees in no topic, so everyone's batches are read. */
function filtersOf(payee: Address, tokens: Address[]): LogFilter[] {
  const filters = [
    { topics: [topicsOf('transfer'), null, pad(payee.toLowerCase() as Address)] },
    { topics: [topicsOf('batch')] },
  ]
  const topics = encodeEventTopics({ abi: erc20Abi, eventName: 'Transfer', args: { to: payee } })
  return tokens.length > 0 ? [...filters, { address: tokens, topics }] : filters
}

function leadsAmong(logs: MinedLog[], { payee, tokens }: Watched): Lead[] {
  const digits = payee.slice(2).toLowerCase()
  function mayPay(log: MinedLog): boolean {
    if (!log.data.includes(digits) && !log.topics.some((topic) => topic.includes(digits))) return false
    if (!looksLike(log, 'transfer', 'batch')) {
      return loggedMovements(log).some(
        ({ to, contract, amount }) => to === payee && amount > 0n && tokens.includes(contract!),
      )
    }
    const event = accountEvent(log)
    return isOperation(event) && coinPaid(event, payee) > 0n
  }
  return logs
    .filter(mayPay)
    .sort((a, b) => Number(a.blockNumber - b.blockNumber) || a.logIndex - b.logIndex)
    .map(({ transactionHash, blockNumber, blockHash }) => ({
      transactionHash,
      block: { number: blockNumber, hash: blockHash },
    }))
}

function isRefusal(error: unknown): boolean {
  return refusalOf(error) !== undefined || findCause(error, HttpRequestError)?.status === 403
}

export interface LeadReader {
  /** The leads of `range` in the chain's order. Far below `lastClosed` it reads one step only, up to `toBlock`. */
  read(range: BlockRange, lastClosed: bigint): Promise<{ leads: Lead[]; toBlock: bigint }>
  /** Drops what it remembers of recent blocks, after a reorg. */
  forget(): void
}

export function leadReader(client: Client, watched: Watched): LeadReader {
  const filters = filtersOf(watched.payee, watched.tokens)
  // A node cannot cut a block's receipts short as it can a range of logs, so they are read once, and again at the close.
  const ofReceipts = new Map<bigint, Lead[]>()

  async function fromLogs({ fromBlock, toBlock }: BlockRange): Promise<Lead[]> {
    const logs: MinedLog[][] = []
    for (const filter of filters) {
      for await (const chunk of scanLogs(client, filter, fromBlock, toBlock)) logs.push(chunk.logs)
    }
    return leadsAmong(logs.flat(), watched)
  }

  async function fromReceipts(block: bigint, closes: boolean): Promise<Lead[]> {
    let leads = closes ? undefined : ofReceipts.get(block)
    if (!leads) {
      const logs = await askAgain(() => logsOfReceipts(client, block), Boolean)
      if (!logs)
        throw new TwofoldError(
          `The node gives neither the logs nor the receipts of block ${block}. Try one that keeps them.`,
        )
      leads = leadsAmong(logs, watched)
    }
    if (!closes) ofReceipts.set(block, leads)
    return leads
  }

  return {
    forget: () => ofReceipts.clear(),
    async read({ fromBlock, toBlock: top }, lastClosed) {
      const endOf = (step: bigint): bigint => (fromBlock + step <= lastClosed ? fromBlock + step - 1n : top)
      for (const block of ofReceipts.keys()) if (block < fromBlock) ofReceipts.delete(block)
      try {
        const toBlock = endOf(STEP.logs)
        return { leads: await fromLogs({ fromBlock, toBlock }), toBlock }
      } catch (error) {
        // Public nodes refuse old logs, or a search that names no contract, and may still give receipts.
        if (!isRefusal(error)) throw error
      }
      const toBlock = endOf(STEP.receipts)
      const leads: Lead[] = []
      for (let block = fromBlock; block <= toBlock; block++)
        leads.push(...(await fromReceipts(block, block <= lastClosed)))
      return { leads, toBlock }
    },
  }
}
