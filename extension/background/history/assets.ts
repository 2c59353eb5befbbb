import type { Header } from '../../core/chain/blocks.ts'
import { MAX_NAMED, type Asset } from '../../core/chain/history/assets.ts'
import type { Token } from '../../core/chain/tokens.ts'
import type { StorageArea } from '../vault/vault.ts'
import type { HistoryKey } from './cursor.ts'
import { statusOf } from './page.ts'
import { rowsBefore, withHistory } from './store.ts'

/** How far the history may lag behind the chain and still count as whole, in seconds. */
const HISTORY_LAG = 10n * 60n

export interface NamedAsset extends Asset {
  /** Whether the account has called its contract, which spam cannot bring about. */
  wasCalled: boolean
  /** Whether it moved in one of the account's own operations, such as a swap. */
  wasFetched: boolean
}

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
    for await (const { movements, nonce } of rowsBefore(area, key, cursor)) {
      for (const { token, tokenId } of movements) {
        if (!token || added.some(({ address }) => address === token.address)) continue
        const id = `${token.address}/${tokenId}`
        const wasFetched = nonce !== null || !!named.get(id)?.wasFetched
        named.set(id, {
          token,
          ...(tokenId !== undefined && { tokenId }),
          wasCalled: called.has(token.address),
          wasFetched,
        })
      }
    }
    const assets = [...named.values()].reverse().sort((a, b) => Number(b.wasCalled) - Number(a.wasCalled))
    const { complete, flooded } = statusOf(cursor)
    const isRecent = head.timestamp - (cursor.checkpoints.at(-1)?.timestamp ?? 0n) <= HISTORY_LAG
    return { assets: assets.slice(0, MAX_NAMED), isWhole: complete && !flooded && isRecent && named.size <= MAX_NAMED }
  })
}
