import type { Address, Client } from 'viem'
import { nftStandard, readCollection, readToken } from '../../core/chain/tokens.ts'
import type { Asset } from './views.ts'

/** Each lookup is several requests, and the site decides how many contracts there are. */
const MAX_NAMED = 20

export type NamedAsset = Asset & { standard: 'erc20' | 'nft' | null }
export type Namer = (contract: Address) => Promise<NamedAsset>

/** Asks each contract once what it is. One that does not answer stays nameless. */
export function assetNamer(client: Client): Namer {
  const known = new Map<Address, Promise<NamedAsset>>()
  async function read(contract: Address): Promise<NamedAsset> {
    const token = await readToken(client, contract).catch(() => null)
    if (token) return { contract, token, standard: 'erc20' }
    if (await nftStandard(client, contract))
      return { contract, token: await readCollection(client, contract), standard: 'nft' }
    return { contract, token: null, standard: null }
  }
  return async (contract) => {
    if (!known.has(contract) && known.size < MAX_NAMED) known.set(contract, read(contract))
    return known.get(contract) ?? { contract, token: null, standard: null }
  }
}
