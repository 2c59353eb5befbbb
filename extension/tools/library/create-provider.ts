import type { Client } from 'viem'
import type { Keys } from '../../core/protocol/keys.ts'
import type { CostEstimate, Priced, ProviderOptions, TwofoldProvider } from './provider/types.ts'

// The wallet's background is large, so it is loaded only for those who call these.

export type * from './provider/types.ts'

/** An EIP-1193 provider for one Twofold account on one chain. It asks nobody before it signs. */
export async function createProvider(options: ProviderOptions): Promise<TwofoldProvider> {
  return (await import('./provider/open.ts')).openProvider(options)
}

/** What a Full operation under these keys would cost now. `firstKeys` is needed once the keys have been rotated. */
export async function estimateCost(
  client: Client,
  keys: Keys,
  what: Priced & { firstKeys?: Keys },
): Promise<CostEstimate> {
  return (await import('./provider/open.ts')).estimateUnder(client, keys, what)
}
