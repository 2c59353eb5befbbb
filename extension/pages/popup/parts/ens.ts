import { ask } from '../../ui/background.ts'
import { EnsNames } from '../../ui/ens-names.svelte.ts'

const byChain = new Map<number, EnsNames>()

/** The primary ENS name of an address, once the background has found it. */
export function ensNameOf(chainId: number, address: string): string | undefined {
  if (!byChain.has(chainId)) byChain.set(chainId, new EnsNames((addresses) => ask('ens.names', { chainId, addresses })))
  return byChain.get(chainId)!.of(address)
}

/** For when the user has changed what may be asked. */
export function forgetEnsNames(): void {
  byChain.clear()
}
