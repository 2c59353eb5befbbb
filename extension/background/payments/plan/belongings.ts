import { encodeFunctionData, erc1155Abi, erc721Abi, type Address } from 'viem'
import { probeStrangers } from '../../../core/chain/history/strangers.ts'
import type { NamedQuantity } from '../../../core/chain/movement.ts'
import { heldTokens, reading, view, type Question } from '../../../core/chain/probe.ts'
import type { Token } from '../../../core/chain/tokens.ts'
import { tokensOf } from '../../accounts/settings.ts'
import { statusOf } from '../../history/page.ts'
import { rowsBefore, withHistory } from '../../history/store.ts'
import { openFromAccount, openRows } from './open-rows.ts'
import type { Situation } from './plan.ts'

// The tokens and NFTs that an account holds. Any contract can log any transfer, so the history only says what to ask
// about. Whether the account holds it, and how much, is asked of the contract.

/** How far the history may lag behind the chain and still count as whole, in seconds. */
const HISTORY_LAG = 10n * 60n
/** How many different tokens and NFTs of the history are asked about. One log can name hundreds. */
const MAX_NAMED = 2000

interface Asset extends Pick<NamedQuantity, 'tokenId'> {
  token: Token
  isAdded: boolean
}

export interface Belonging extends Asset {
  /** What open payments leave of it. */
  amount: bigint
  /** Whether it is an NFT that has one owner. */
  isUnique: boolean
}

/** Those whose contracts the account has called come first, so that spam cannot crowd them out. */
function namedInHistory(situation: Situation, added: readonly Token[]): Promise<{ assets: Asset[]; isWhole: boolean }> {
  const { wallet, network, account, head } = situation
  const key = { chainId: network.chainId, accountId: account.id }
  return withHistory(wallet.bulk, key, async (cursor) => {
    const named = new Map<string, Asset>()
    for await (const { movements } of rowsBefore(wallet.bulk, key, cursor)) {
      for (const { token, tokenId } of movements) {
        if (!token || added.some(({ address }) => address === token.address)) continue
        named.set(`${token.address}/${tokenId}`, { token, ...(tokenId !== undefined && { tokenId }), isAdded: false })
      }
    }
    const called = new Set(cursor.called)
    const rank = ({ token }: Asset): number => (called.has(token.address) ? 0 : 1)
    const assets = [...named.values()].reverse().sort((a, b) => rank(a) - rank(b))
    const { complete, flooded } = statusOf(cursor)
    const isRecent = head.timestamp - (cursor.checkpoints.at(-1)?.timestamp ?? 0n) <= HISTORY_LAG
    return { assets: assets.slice(0, MAX_NAMED), isWhole: complete && !flooded && isRecent && named.size <= MAX_NAMED }
  })
}

/** For an NFT, as an ERC-1155 and as an ERC-721. An answer is null if the contract gives none. */
function heldBy(holder: Address, { token: { address }, tokenId }: Asset): Question<bigint | null>[] {
  if (tokenId === undefined) return [heldTokens(address, holder)]
  const copies = encodeFunctionData({ abi: erc1155Abi, functionName: 'balanceOf', args: [holder, tokenId] })
  const owner = encodeFunctionData({ abi: erc721Abi, functionName: 'ownerOf', args: [tokenId] })
  return [
    reading(view(address, copies), (word) => (word ? BigInt(word) : null)),
    reading(view(address, owner), (word) => (word && BigInt(word) === BigInt(holder) ? 1n : null)),
  ]
}

async function takenByOpenRows(situation: Situation, { token, tokenId }: Asset): Promise<bigint> {
  if (tokenId === undefined) return openFromAccount(situation, token)
  return (await openRows(situation))
    .flatMap(({ summary }) => (summary.from === situation.account.address ? summary.payments : []))
    .filter((payment) => payment.token?.address === token.address && payment.tokenId === tokenId)
    .reduce((sum, { amount }) => sum + amount, 0n)
}

/** `silent` are the added tokens that tell no balance. Unless the history `isWhole`, the account may hold more. */
export async function belongingsOf(
  situation: Situation,
): Promise<{ held: Belonging[]; silent: Token[]; isWhole: boolean }> {
  const { wallet, network, account, client, head } = situation
  const added = tokensOf(await wallet.settings.get(), network.chainId)
  const history = await namedInHistory(situation, added)
  const assets = [...added.map((token) => ({ token, isAdded: true })), ...history.assets]
  const questions = assets.map((asset) => heldBy(account.address, asset))
  const answers = await probeStrangers(client, head, questions)
  const held: Belonging[] = []
  for (const [i, asset] of assets.entries()) {
    const [copies, owned] = answers[i]!
    const balance = owned ?? copies
    const amount = balance ? balance - (await takenByOpenRows(situation, asset)) : 0n
    if (amount > 0n) held.push({ ...asset, amount, isUnique: !!owned })
  }
  return { held, silent: added.filter((_, i) => answers[i]![0] === null), isWhole: history.isWhole }
}
