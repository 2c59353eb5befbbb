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
import { TwofoldError } from '../base/errors.ts'
import { reading, view as viewQuestion, type Question } from './probe.ts'
import { revertReason } from './reverts.ts'
import type { Payload } from './transactions.ts'

/** `symbol` and `name` are whatever the contract says. */
export interface Token {
  address: Address
  symbol: string
  name: string
  decimals: number
}

/** `early` is a collection from before ERC-721 was final, such as CryptoKitties. It has no `safeTransferFrom`. */
export type NftStandard = 'erc721' | 'erc1155' | 'early'

const MAX_TEXT_LENGTH = 64
/** 10^77 is the largest power of ten in a uint256. */
const MAX_DECIMALS = 77n
const INTERFACE_IDS = { erc721: '0x80ac58cd', erc1155: '0xd9b67a26' } as const
const DECIMALS = encodeFunctionData({ abi: erc20Abi, functionName: 'decimals' })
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

export function readAllowance(
  client: Client,
  token: Address,
  owner: Address,
  spender: Address,
): Promise<bigint | null> {
  return readNumber(
    client,
    token,
    encodeFunctionData({ abi: erc20Abi, functionName: 'allowance', args: [owner, spender] }),
  )
}

/** NFT collections have `balanceOf` too, and the early ones `transfer`. But none has `allowance`. */
async function hasAllowances(client: Client, contract: Address): Promise<boolean> {
  return (await readAllowance(client, contract, contract, contract)) !== null
}

/** A token's decimals as `readToken` takes them, as a question of a probe. */
export function toldDecimals(token: Address): Question<bigint> {
  return reading(viewQuestion(token, DECIMALS), (word) => BigInt(word ?? 0))
}

/** ERC-20 makes `decimals()` optional. A token without it is counted in its smallest unit. */
export async function readToken(client: Client, address: Address): Promise<Token> {
  const [code, named, decimals, balance] = await Promise.all([
    getCode(client, { address }),
    readCollection(client, address),
    readNumber(client, address, DECIMALS),
    tokenBalance(client, address, address),
  ])
  if (!code) throw new TwofoldError(`There is no contract at ${address} on this network.`)
  const noToken = (reason: string): Error => new TwofoldError(`${address} is not an ERC-20 token: ${reason}.`)
  if (!decimals && (await nftStandard(client, address))) throw noToken('it is an NFT collection')
  if (balance === null) throw noToken('it does not tell a balance')
  if (decimals === null && !(await hasAllowances(client, address))) {
    throw noToken('it tells neither decimals nor allowances, and may be an NFT collection')
  }
  if (decimals !== null && decimals > MAX_DECIMALS) throw noToken(`it claims more than ${MAX_DECIMALS} decimals`)
  return { ...named, decimals: Number(decimals ?? 0n) }
}

export async function nftStandard(client: Client, contract: Address): Promise<NftStandard | null> {
  for (const standard of ['erc721', 'erc1155'] as const) {
    const data = encodeFunctionData({ abi: erc165Abi, args: [INTERFACE_IDS[standard]] })
    if ((await readNumber(client, contract, data)) === 1n) return standard
  }
  return null
}

function ownerOf(client: Client, contract: Address, tokenId: bigint): Promise<bigint | null> {
  return readNumber(client, contract, encodeFunctionData({ abi: erc721Abi, functionName: 'ownerOf', args: [tokenId] }))
}

/** Whether a contract that declares no standard holds this NFT. An ERC-20 would take its id for an amount. */
export async function isEarlyNft(client: Client, contract: Address, tokenId: bigint): Promise<boolean> {
  const [owner, decimals, allows] = await Promise.all([
    ownerOf(client, contract, tokenId),
    readNumber(client, contract, DECIMALS),
    hasAllowances(client, contract),
  ])
  return owner !== null && !decimals && !allows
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
  return (await ownerOf(client, nft.contract, nft.tokenId)) === BigInt(holder) ? 1n : 0n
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
