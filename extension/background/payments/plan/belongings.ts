import { amountsHeld } from '../../../core/chain/history/assets.ts'
import type { NamedQuantity } from '../../../core/chain/movement.ts'
import type { Token } from '../../../core/chain/tokens.ts'
import { tokensOf } from '../../accounts/settings.ts'
import { namedInHistory } from '../../history/assets.ts'
import { openFromAccount, openRows } from './open-rows.ts'
import type { Situation } from './plan.ts'

// The tokens and NFTs that an account holds and no open payment needs.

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
  const history = await namedInHistory(wallet.bulk, { chainId: network.chainId, accountId: account.id }, head, added)
  const assets: Asset[] = [
    ...added.map((token) => ({ token, isAdded: true })),
    ...history.assets.map(({ token, tokenId }) => ({
      token,
      ...(tokenId !== undefined && { tokenId }),
      isAdded: false,
    })),
  ]
  const answers = await amountsHeld(client, head, account.address, assets)
  const held: Belonging[] = []
  for (const [i, asset] of assets.entries()) {
    const { amount: balance, isUnique } = answers[i]!
    const amount = balance ? balance - (await takenByOpenRows(situation, asset)) : 0n
    if (amount > 0n) held.push({ ...asset, amount, isUnique })
  }
  return { held, silent: added.filter((_, i) => answers[i]!.amount === null), isWhole: history.isWhole }
}
