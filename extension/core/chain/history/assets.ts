import { encodeFunctionData, erc1155Abi, erc721Abi, type Address, type Client } from 'viem'
import type { Header } from '../blocks.ts'
import { mayBeTooWide, readLogs, type MinedLog } from '../logs.ts'
import { loggedMovements } from '../movement-logs.ts'
import type { Quantity } from '../movement.ts'
import { heldTokens, reading, view, type Question } from '../probe.ts'
import type { Token } from '../tokens.ts'
import { arrivalFilters } from './logs.ts'
import { nameContracts } from './names.ts'
import { endOf, widthOf } from './ranges.ts'
import { probeStrangers } from './strangers.ts'

// The tokens and NFTs that an address holds. Any contract can log any transfer, so logs only say what to ask about.
// Whether the address holds it, and how much, is asked of the contract.

/** How many different tokens and NFTs are asked about. One log can name hundreds. */
export const MAX_NAMED = 2000
/** How many ranges of blocks one search asks for, served or refused. */
const MAX_RANGES = 24

export interface Asset {
  /** An NFT collection has 0 decimals. */
  token: Token
  tokenId?: bigint
}

export interface Held {
  /** Null if the contract does not answer. */
  amount: bigint | null
  /** Whether it is an NFT that has one owner. */
  isUnique: boolean
}

export interface FoundAsset extends Asset {
  amount: bigint
  isUnique: boolean
  /** Whether its address is among the `known` tokens. Every other contract has chosen its own name. */
  isKnown: boolean
}

/** For an NFT, as an ERC-1155 and as an ERC-721. */
function heldBy(holder: Address, contract: Address, tokenId: bigint | undefined): Question<bigint | null>[] {
  if (tokenId === undefined) return [heldTokens(contract, holder)]
  const copies = encodeFunctionData({ abi: erc1155Abi, functionName: 'balanceOf', args: [holder, tokenId] })
  const owner = encodeFunctionData({ abi: erc721Abi, functionName: 'ownerOf', args: [tokenId] })
  return [
    reading(view(contract, copies), (word) => (word ? BigInt(word) : null)),
    reading(view(contract, owner), (word) => (word && BigInt(word) === BigInt(holder) ? 1n : null)),
  ]
}

/** What the contracts say that `holder` has of each asset. */
export async function amountsHeld(
  client: Client,
  head: Header,
  holder: Address,
  assets: readonly { token: Pick<Token, 'address'>; tokenId?: bigint }[],
): Promise<Held[]> {
  const questions = assets.map(({ token, tokenId }) => heldBy(holder, token.address, tokenId))
  const answers = await probeStrangers(client, head, questions)
  return answers.map(([copies, owned]) => ({ amount: owned ?? copies ?? null, isUnique: !!owned }))
}

/** What has arrived, newest first, as far back as the node tells in a few requests. */
async function arrivals(
  client: Client,
  head: Header,
  holder: Address,
): Promise<{ named: Quantity[]; complete: boolean }> {
  const named = new Map<string, Quantity>()
  let left = { fromBlock: 0n, toBlock: head.number }
  let span = widthOf(left)
  for (let ranges = 0; ranges < MAX_RANGES && span > 0n && widthOf(left) > 0n; ranges++) {
    const range = endOf(left, span)
    const answers: MinedLog[][] = []
    try {
      for (const filter of arrivalFilters(holder)) answers.push(await readLogs(client, filter, range))
    } catch (error) {
      if (!mayBeTooWide(error)) throw error
      span = widthOf(range) / 4n
      continue
    }
    for (const movement of answers.flat().reverse().flatMap(loggedMovements)) {
      if (!movement.contract || movement.to !== holder) continue
      if (named.size === MAX_NAMED) return { named: [...named.values()], complete: false }
      named.set(`${movement.contract}/${movement.tokenId}`, movement)
    }
    left = { ...left, toBlock: range.fromBlock - 1n }
  }
  return { named: [...named.values()], complete: widthOf(left) <= 0n }
}

/** What any address holds of the `known` tokens and of all that its logs name. Unless `complete`, it may hold more. */
export async function findAssets(
  client: Client,
  head: Header,
  holder: Address,
  { known }: { known: readonly Token[] },
): Promise<{ assets: FoundAsset[]; complete: boolean }> {
  const { named, complete } = await arrivals(client, head, holder)
  const tokens = new Map(known.map((token) => [token.address, token]))
  const asked = [
    ...[...tokens.keys()].map((address) => ({ token: { address }, isKnown: true })),
    ...named
      .filter(({ contract }) => !tokens.has(contract!))
      .map(({ contract, tokenId }) => ({
        token: { address: contract! },
        ...(tokenId !== undefined && { tokenId }),
        isKnown: false,
      })),
  ]
  const amounts = await amountsHeld(client, head, holder, asked)
  const held = asked.flatMap((asset, i) => {
    const { amount, isUnique } = amounts[i]!
    return amount ? { ...asset, amount, isUnique } : []
  })
  const strangers = new Set(held.flatMap(({ token, isKnown }) => (isKnown ? [] : token.address)))
  for (const { token } of await nameContracts(client, head, [...strangers])) tokens.set(token.address, token)
  const assets = held.map((asset) => {
    const token = tokens.get(asset.token.address)!
    return { ...asset, token: 'tokenId' in asset ? { ...token, decimals: 0 } : token }
  })
  return { assets, complete }
}
