import { decodeEventLog, getAddress, parseAbi, toEventSelector, zeroAddress, type Address } from 'viem'
import { COIN_LOGGER, type MinedLog } from './logs.ts'
import type { Movement } from './movement.ts'
import type { SimulatedLog } from './simulate.ts'

// Movements as logs report them. Any contract can report anything, so what to believe is for the caller to decide. Pure.

/** `wrapping` is set if it rests on WETH's `Deposit` or `Withdrawal`, which contracts that are no tokens emit too. */
export type Reported = Movement & { wrapping?: true }

export const WRAPPING_TOPICS = {
  deposit: toEventSelector('Deposit(address,uint256)'),
  withdrawal: toEventSelector('Withdrawal(address,uint256)'),
}

const erc20Events = parseAbi(['event Transfer(address indexed from, address indexed to, uint256 amount)'])
const nftEvents = parseAbi([
  'event Transfer(address indexed from, address indexed to, uint256 indexed id)',
  'event TransferSingle(address indexed, address indexed from, address indexed to, uint256 id, uint256 amount)',
  'event TransferBatch(address indexed, address indexed from, address indexed to, uint256[] ids, uint256[] amounts)',
])

/** What one log reports as moved, by ERC-20, ERC-721, ERC-1155 or EIP-7708. */
export function loggedMovements(log: SimulatedLog): Movement[] {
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

/** What `account` wrapped or unwrapped. WETH reports that by events of its own, and by no Transfer. */
export function wrappedMovements(account: Address, { address, topics, data }: SimulatedLog): Reported[] {
  if (topics.length !== 2 || data.length !== 66 || BigInt(topics[1]!) !== BigInt(account)) return []
  const [contract, amount] = [getAddress(address), BigInt(data)]
  if (amount === 0n) return []
  if (topics[0] === WRAPPING_TOPICS.deposit) return [{ from: contract, to: account, amount, contract, wrapping: true }]
  if (topics[0] === WRAPPING_TOPICS.withdrawal)
    return [{ from: account, to: contract, amount, contract, wrapping: true }]
  return []
}

/** Some wrappers report a Transfer from or to the zero address as well, which is the same movement. */
export function withoutDoubleWrapping(movements: readonly Reported[]): Reported[] {
  const minted = movements.filter(({ from, to }) => from === zeroAddress || to === zeroAddress)
  const minters = new Set(minted.map(({ contract }) => contract))
  return movements.filter(({ wrapping, contract }) => !wrapping || !minters.has(contract))
}
