import { getAddress, toEventSelector, toFunctionSelector, type Address, type Hex } from 'viem'
import type { SimulatedLog } from '../../core/chain/simulate.ts'
import type { Payload } from '../../core/chain/transactions.ts'
import type { Namer } from './assets.ts'
import { isAddressText, type Fields } from './params.ts'
import type { TypedData } from './typed-data.ts'
import type { SpendingRight } from './views.ts'

// The spending rights that calls and permits give.

/** `amount` is a token id if the contract turns out to be an NFT collection. */
type Grant = { contract: Address; spender: Address; amount: bigint | 'all'; until?: bigint }

/** The most that UNI and COMP can store, and far beyond what any site needs. */
const UNLIMITED = 2n ** 96n - 1n
/** Later than this, in the year 9999, is never. */
const NEVER = 253_402_300_800n

/** Read as the laxest contract would: whatever follows is ignored, and what is missing is zero. */
const word = (hex: string, index: number): bigint =>
  BigInt(`0x${hex.slice(64 * index, 64 * index + 64).padEnd(64, '0')}`)
const addressIn = (value: bigint): Address => getAddress(`0x${value.toString(16).padStart(40, '0').slice(-40)}`)

type Reader = (contract: Address, argument: (index: number) => bigint) => Grant | false

const allowance: Reader = (contract, at) => ({ contract, spender: addressIn(at(0)), amount: at(1) })
const operator: Reader = (contract, at) => at(1) !== 0n && { contract, spender: addressIn(at(0)), amount: 'all' }

const GRANTING_CALLS: Record<Hex, Reader> = {
  [toFunctionSelector('approve(address,uint256)')]: allowance,
  [toFunctionSelector('increaseAllowance(address,uint256)')]: allowance,
  [toFunctionSelector('increaseApproval(address,uint256)')]: allowance,
  [toFunctionSelector('approveAndCall(address,uint256)')]: allowance,
  [toFunctionSelector('approveAndCall(address,uint256,bytes)')]: allowance,
  [toFunctionSelector('setApprovalForAll(address,bool)')]: operator,
  // Uniswap's Permit2.
  [toFunctionSelector('approve(address,address,uint160,uint48)')]: (_permit2, at) => ({
    ...{ contract: addressIn(at(0)), spender: addressIn(at(1)), amount: at(2) },
    ...(at(3) > 0n && { until: at(3) }),
  }),
}

const GRANTING_EVENTS: Record<Hex, Reader> = {
  [toEventSelector('Approval(address,address,uint256)')]: allowance,
  [toEventSelector('ApprovalForAll(address,address,bool)')]: operator,
}

async function rightsOf(grants: (Grant | false | undefined)[], name: Namer): Promise<SpendingRight[]> {
  const rights = grants.map(async (grant): Promise<SpendingRight[]> => {
    if (!grant || BigInt(grant.spender) === 0n) return []
    const { spender, amount, until = NEVER } = grant
    const { standard, ...asset } = await name(grant.contract)
    const right = { ...asset, spender, until: until < NEVER ? until : null }
    if (amount === 'all') return [{ ...right, limit: 'all' }]
    if (standard === 'nft') return [{ ...right, limit: { tokenId: amount } }]
    // Zero takes an ERC-20 allowance away. For an unknown contract it could be a token id.
    if (amount === 0n && standard === 'erc20') return []
    return [{ ...right, limit: amount >= UNLIMITED ? 'unlimited' : { amount } }]
  })
  // The gravest first, so that a site cannot push one out of sight behind harmless ones.
  const isBoundless = ({ limit }: SpendingRight): number => Number(typeof limit === 'string')
  return (await Promise.all(rights)).flat().sort((a, b) => isBoundless(b) - isBoundless(a))
}

/** `logs` holds each call's simulated logs. They show an approval that is wrapped in another function of the token. */
export function rightsOfCalls(
  account: Address,
  calls: readonly Payload[],
  logs: readonly (readonly SimulatedLog[])[],
  name: Namer,
): Promise<SpendingRight[]> {
  const grants = calls.flatMap(({ to, data }, i) => {
    const read = GRANTING_CALLS[data.slice(0, 10) as Hex]
    if (read) return [read(to, (index) => word(data.slice(10), index))]
    // Only the callee sees the account as its caller. Other tokens report the rest of an allowance when it is used.
    return (logs[i] ?? [])
      .filter(({ address, topics }) => getAddress(address) === to && topics[1] && BigInt(topics[1]) === BigInt(account))
      .map(({ topics, data }) => {
        const values = [...topics.slice(2), data].map((hex) => hex.slice(2)).join('')
        return GRANTING_EVENTS[topics[0]!]?.(to, (index) => word(values, index))
      })
  })
  return rightsOf(grants, name)
}

const integer = (value: unknown): bigint | undefined => (typeof value === 'bigint' ? value : undefined)

/** EIP-2612, DAI's permit, ERC-4494, EIP-3009, and every form of Permit2. */
export function rightsOfPermit({ primaryType, domain, message }: TypedData, name: Namer): Promise<SpendingRight[]> {
  const spender = primaryType.endsWith('WithAuthorization') ? message.to : (message.spender ?? message.operator)
  if (!isAddressText(spender)) return Promise.resolve([])
  const inner = message.details ?? message.permitted
  const grants = [inner ?? message].flat().map((item): Grant | false => {
    const fields = item as Fields
    const contract = inner ? fields.token : domain.verifyingContract
    if (!isAddressText(contract) || fields.allowed === false || fields.approved === false) return false
    const stated = integer(inner ? fields.amount : (fields.value ?? fields.tokenId ?? fields.amount))
    // The deadline of an EIP-2612 permit is only for handing it in: the allowance then stays.
    const until = integer(message.details ? fields.expiration : inner ? message.deadline : message.validBefore)
    return {
      ...{ contract: getAddress(contract.toLowerCase()), spender, ...(until && { until }) },
      amount: stated ?? (message.spender ? UNLIMITED : 'all'),
    }
  })
  return rightsOf(grants, name)
}
