import { decodeEventLog, getAddress, parseAbi, type Address, type Client } from 'viem'
import type { Call } from '../protocol/hashes.ts'
import type { OperationEvent, Recorded } from './events.ts'
import { COIN_LOGGER, type MinedLog } from './logs.ts'
import type { SimulatedLog } from './simulate.ts'
import { tokenRequest } from './token-calls.ts'
import { readCollection, readToken, type Token } from './tokens.ts'

/** The coin that the signed fields send or the chain reports as received, or tokens that a contract reports as moved. */
export interface Transfer {
  from: Address
  to: Address
  /** In the smallest unit. */
  amount: bigint
  /** Null for the coin. Any contract can report any transfer under any name: only this address tells which token it is. */
  contract: Address | null
  /** For an NFT. */
  tokenId?: bigint
  /** What the contract says of itself, if it was asked and answered. */
  token?: Token
  /** False if something else in the same transaction could have caused it. */
  certain: boolean
}

export type Logged = Omit<Transfer, 'certain'>

/** Each lookup is several requests, and a stranger decides how many contracts report a transfer. */
const MAX_TOKENS_NAMED = 20

const erc20Events = parseAbi(['event Transfer(address indexed from, address indexed to, uint256 amount)'])
const nftEvents = parseAbi([
  'event Transfer(address indexed from, address indexed to, uint256 indexed id)',
  'event TransferSingle(address indexed, address indexed from, address indexed to, uint256 id, uint256 amount)',
  'event TransferBatch(address indexed, address indexed from, address indexed to, uint256[] ids, uint256[] amounts)',
])

export function loggedTransfers(log: SimulatedLog): Logged[] {
  const { address, data } = log
  const topics = log.topics as MinedLog['topics']
  const contract = getAddress(address) === COIN_LOGGER ? null : getAddress(address)
  try {
    // ERC-20 and ERC-721 share one event signature, and differ in how many fields are indexed.
    if (topics.length === 3) return [{ ...decodeEventLog({ abi: erc20Events, topics, data }).args, contract }]
    const { eventName, args } = decodeEventLog({ abi: nftEvents, topics, data })
    if (eventName === 'Transfer') return [{ from: args.from, to: args.to, tokenId: args.id, amount: 1n, contract }]
    const [, from, to] = args
    if (eventName === 'TransferSingle') return [{ from, to, tokenId: args[3], amount: args[4], contract }]
    const [, , , ids, amounts] = args
    return ids.length === amounts.length
      ? ids.map((tokenId, i) => ({ from, to, tokenId, amount: amounts[i]!, contract }))
      : []
  } catch {
    return []
  }
}

export function signedEthTransfers(operation: Recorded): Transfer[] {
  const eth = { from: operation.account, contract: null, certain: true }
  if (operation.kind === 'transfer') return [{ ...eth, to: operation.receiver, amount: operation.amount }]
  if (operation.kind === 'keyChange') return []
  return operation.calls.filter(({ value }) => value > 0n).map(({ to, value }) => ({ ...eth, to, amount: value }))
}

/** Tells whether a signed call asked for exactly this transfer. Each call answers for one. */
function requestMatcher(account: Address, calls: readonly Call[]): (transfer: Logged) => boolean {
  const open = new Map<string, number>()
  for (const { to: contract, data } of calls) {
    const request = tokenRequest(data)
    if (request?.kind !== 'transfer') continue
    const id = [contract, request.from ?? account, request.to, request.amount, request.tokenId].join()
    open.set(id, (open.get(id) ?? 0) + 1)
  }
  return ({ contract, from, to, amount, tokenId }) => {
    const readings = [[amount, tokenId], ...(tokenId !== undefined && amount === 1n ? [[tokenId, undefined]] : [])]
    const id = readings.map((what) => [contract, from, to, ...what].join()).find((id) => open.get(id))
    if (id) open.set(id, open.get(id)! - 1)
    return id !== undefined
  }
}

/**
 * An operation's event comes before its calls, and nothing marks its end. If the transaction was sent `directly` to
 * the account or the factory, all that follows is the operation's. Otherwise whoever wrapped it may have added logs.
 */
export function transfersOf(operation: OperationEvent, laterLogs: readonly MinedLog[], directly: boolean): Transfer[] {
  const { account } = operation
  if (operation.kind === 'keyChange') return []
  const wasRequested = requestMatcher(account, operation.kind === 'batch' ? operation.calls : [])
  // Under EIP-7708 the chain logs the coin that leaves too, but the signed fields have told that already.
  const logged = laterLogs
    .flatMap(loggedTransfers)
    .filter(({ from, to, contract }) => (from === account ? contract !== null : to === account))
    .map((transfer) => ({ ...transfer, certain: directly || wasRequested(transfer) }))
  return [...signedEthTransfers(operation), ...logged]
}

export type Named<T> = T & Pick<Transfer, 'token'>

/** Adds symbols and decimals. A token that does not answer stays nameless: that has no bearing on a verdict. */
export function tokenNamer(client: Client): <T extends Logged>(transfers: T[]) => Promise<Named<T>[]> {
  const known = new Map<string, Token | undefined>()
  return async (transfers) => {
    const withNames: Named<(typeof transfers)[number]>[] = []
    for (const transfer of transfers) {
      const { contract, tokenId } = transfer
      const id = `${contract}/${tokenId === undefined}`
      if (contract && !known.has(id) && known.size < MAX_TOKENS_NAMED) {
        const read = tokenId === undefined ? readToken : readCollection
        known.set(id, await read(client, contract).catch(() => undefined))
      }
      const token = known.get(id)
      withNames.push(token ? { ...transfer, token } : transfer)
    }
    return withNames
  }
}
