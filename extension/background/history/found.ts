import { amountsHeld } from '../../core/chain/history/assets.ts'
import { imitated } from '../../core/chain/imitation.ts'
import { withMainTokens } from '../../core/chain/main-tokens.ts'
import type { AccountsContext, Connection } from '../accounts/context.ts'
import { tokensOf } from '../accounts/settings.ts'
import { namedInHistory } from './assets.ts'
import { statusOf } from './page.ts'
import { headSince } from './reorg.ts'
import { readCursor } from './store.ts'
import type { Subject } from './sync.ts'
import type { Find, Finds } from './views.ts'

/** What an account holds besides the added tokens: the main ones that the user hid, and all that its history names. */
export async function readFinds(wallet: AccountsContext, node: Connection, account: Subject): Promise<Finds> {
  const { client, network } = node
  const key = { chainId: network.chainId, accountId: account.id }
  const [settings, cursor] = await Promise.all([wallet.settings.get(), readCursor(wallet.bulk, key)])
  const added = tokensOf(settings, network.chainId)
  const known = withMainTokens(network.chainId, added)
  const head = await headSince(client, cursor.checkpoints.at(-1))
  const { assets, isWhole } = await namedInHistory(wallet.bulk, key, head, known)
  const candidates = [
    ...known.slice(added.length).map((token) => ({ token, origin: 'main' as const })),
    ...assets.map(({ wasCalled, wasFetched, ...asset }) => ({
      ...asset,
      origin: wasCalled || wasFetched ? ('used' as const) : ('unasked' as const),
    })),
  ]
  const amounts = await amountsHeld(client, head, account.address, candidates)
  const held = candidates.flatMap((asset, i): Find | [] => {
    const { amount } = amounts[i]!
    return amount ? { ...asset, amount, imitates: imitated(asset.token, known, network.coin) } : []
  })
  const { problem, progress } = statusOf(cursor)
  return {
    tokens: held.filter(({ tokenId }) => tokenId === undefined),
    nfts: held.filter(({ tokenId }) => tokenId !== undefined),
    complete: isWhole,
    problem,
    progress,
  }
}
