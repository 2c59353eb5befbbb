import type { FoundAsset } from '../../../core/chain/history/assets.ts'

/** What the user has changed on the list of an old address, by `keyOf` an asset, and `eth` for the coin. */
export interface Picks {
  ticked: Record<string, boolean>
  /** As typed. Without one, all moves. */
  amounts: Record<string, string>
  /** NFTs that the user named, since the search had missed them. */
  named: FoundAsset[]
  setUp: boolean
}

export const noPicks = (): Picks => ({ ticked: {}, amounts: {}, named: [], setUp: true })

export function keyOf({ token, tokenId }: FoundAsset): string {
  return tokenId === undefined ? token.address : `${token.address}/${tokenId}`
}

/** Anyone can send an address a token or an NFT of any name, so those are kept apart from the known tokens. */
export function sorted(assets: readonly FoundAsset[]): Record<'known' | 'nfts' | 'unknown', FoundAsset[]> {
  const once = [...new Map(assets.map((asset) => [keyOf(asset), asset])).values()]
  const tokens = once.filter(({ tokenId }) => tokenId === undefined)
  return {
    known: tokens.filter(({ isKnown }) => isKnown),
    nfts: once.filter(({ tokenId }) => tokenId !== undefined),
    unknown: tokens.filter(({ isKnown }) => !isKnown),
  }
}
