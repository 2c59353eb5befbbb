import {
  decodeAbiParameters,
  encodeFunctionData,
  erc1155Abi,
  erc20Abi,
  erc721Abi,
  hexToString,
  parseAbi,
  size,
  slice,
  trim,
  type Address,
  type Client,
  type Hex,
} from 'viem'
import { getCode } from 'viem/actions'
import { TwofoldError } from '../protocol/errors.ts'
import { revertReason } from './reverts.ts'
import type { Payload } from './transactions.ts'

/** `symbol` and `name` are whatever the contract says. */
export interface Token {
  address: Address
  symbol: string
  name: string
  decimals: number
}

export type NftStandard = 'erc721' | 'erc1155'

const MAX_TEXT_LENGTH = 64
/** 10^77 is the largest power of ten in a uint256. */
const MAX_DECIMALS = 77n
const INTERFACE_IDS = { erc721: '0x80ac58cd', erc1155: '0xd9b67a26' } as const
const erc165Abi = parseAbi(['function supportsInterface(bytes4 id) view returns (bool)'])

/** What a view returns, or null if the contract has no such view. A node that fails is an error. */
async function view(client: Client, to: Address, data: Hex): Promise<Hex | null> {
  try {
    const returned = await client.request({ method: 'eth_call', params: [{ to, data }, 'latest'] })
    return size(returned) >= 32 ? returned : null
  } catch (error) {
    if (revertReason(error) === null) throw error
    return null
  }
}

export async function readNumber(client: Client, to: Address, data: Hex): Promise<bigint | null> {
  const returned = await view(client, to, data)
  return returned && BigInt(slice(returned, 0, 32))
}

/** Early tokens such as MKR answer with a bytes32. */
async function readText(client: Client, to: Address, functionName: 'name' | 'symbol'): Promise<string> {
  const returned = await view(client, to, encodeFunctionData({ abi: erc20Abi, functionName }))
  if (!returned) return ''
  try {
    const text =
      size(returned) === 32
        ? hexToString(trim(returned, { dir: 'right' }))
        : decodeAbiParameters([{ type: 'string' }], returned)[0]
    return text.slice(0, MAX_TEXT_LENGTH)
  } catch {
    return ''
  }
}

export function tokenBalance(client: Client, token: Address, holder: Address): Promise<bigint | null> {
  return readNumber(client, token, encodeFunctionData({ abi: erc20Abi, functionName: 'balanceOf', args: [holder] }))
}

/** The names of any contract, with 0 decimals: how an NFT collection is shown. */
export async function readCollection(client: Client, address: Address): Promise<Token> {
  const [symbol, name] = await Promise.all([readText(client, address, 'symbol'), readText(client, address, 'name')])
  return { address, symbol: symbol || `${address.slice(0, 6)}…${address.slice(-4)}`, name, decimals: 0 }
}

export async function readToken(client: Client, address: Address): Promise<Token> {
  const [code, named, decimals, balance] = await Promise.all([
    getCode(client, { address }),
    readCollection(client, address),
    readNumber(client, address, encodeFunctionData({ abi: erc20Abi, functionName: 'decimals' })),
    tokenBalance(client, address, address),
  ])
  if (!code) throw new TwofoldError(`There is no contract at ${address} on this network.`)
  if (balance === null || decimals === null || decimals > MAX_DECIMALS) {
    throw new TwofoldError(`${address} is not an ERC-20 token: it does not tell a balance and its decimals.`)
  }
  return { ...named, decimals: Number(decimals) }
}

export async function nftStandard(client: Client, contract: Address): Promise<NftStandard | null> {
  for (const standard of ['erc721', 'erc1155'] as const) {
    const data = encodeFunctionData({ abi: erc165Abi, args: [INTERFACE_IDS[standard]] })
    if ((await readNumber(client, contract, data)) === 1n) return standard
  }
  return null
}

export async function nftBalance(
  client: Client,
  nft: { standard: NftStandard; contract: Address; tokenId: bigint },
  holder: Address,
): Promise<bigint> {
  if (nft.standard === 'erc1155') {
    const data = encodeFunctionData({ abi: erc1155Abi, functionName: 'balanceOf', args: [holder, nft.tokenId] })
    return (await readNumber(client, nft.contract, data)) ?? 0n
  }
  const data = encodeFunctionData({ abi: erc721Abi, functionName: 'ownerOf', args: [nft.tokenId] })
  return (await readNumber(client, nft.contract, data)) === BigInt(holder) ? 1n : 0n
}

/** The call that pays `amount` of a token, or of ETH if `token` is null. */
export function paymentCall(token: Address | null, to: Address, amount: bigint): Payload {
  if (!token) return { to, value: amount, data: '0x' }
  return {
    to: token,
    value: 0n,
    data: encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [to, amount] }),
  }
}

const ANSWERS_WITH_BOOL = /^0x(a9059cbb|23b872dd|095ea7b3)/ // transfer, transferFrom, approve

/** Some tokens refuse by returning false instead of reverting. Those that return nothing mean yes. */
export function tokenSaidNo(call: Payload, returned: Hex): boolean {
  return ANSWERS_WITH_BOOL.test(call.data) && size(returned) === 32 && BigInt(returned) === 0n
}
