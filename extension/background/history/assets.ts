import type { Header } from '../../core/chain/blocks.ts'
import { MAX_NAMED, type Asset } from '../../core/chain/history/assets.ts'
import type { Token } from '../../core/chain/tokens.ts'
import type { StorageArea } from '../vault/vault.ts'
import type { HistoryKey } from './cursor.ts'
import { statusOf } from './page.ts'
import { rowsBefore, withHistory } from './store.ts'

/** How far the history may lag behind the chain and still count as whole, in seconds. */
const HISTORY_LAG = 10n * 60n

/** `wasCalled` is set if the account has called its contract, which spam cannot bring about. */
export type NamedAsset = Asset & { wasCalled: boolean }

/**
 * The tokens and NFTs that a history names, apart from the `added` ones. Those whose contracts the account has called
 * come first, so that spam cannot crowd them out.
 */
export function namedInHistory(
  area: StorageArea,
  key: HistoryKey,
  head: Header,
  added: readonly Token[],
): Promise<{ assets: NamedAsset[]; isWhole: boolean }> {
  return withHistory(area, key, async (cursor) => {
    const called = new Set(cursor.called)
    const named = new Map<string, NamedAsset>()
    for await (const { movements } of rowsBefore(area, key, cursor)) {
      for (const { token, tokenId } of movements) {
        if (!token || added.some(({ address }) => address === token.address)) continue
        const wasCalled = called.has(token.address)
        named.set(`${token.address}/${tokenId}`, { token, ...(tokenId !== undefined && { tokenId }), wasCalled })
      }
    }
    const assets = [...named.values()].reverse().sort((a, b) => Number(b.wasCalled) - Number(a.wasCalled))
    const { complete, flooded } = statusOf(cursor)
    const isRecent = head.timestamp - (cursor.checkpoints.at(-1)?.timestamp ?? 0n) <= HISTORY_LAG
    return { assets: assets.slice(0, MAX_NAMED), isWhole: complete && !flooded && isRecent && named.size <= MAX_NAMED }
  })
}
