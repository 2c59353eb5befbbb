// The verifier also runs as a static site, where merely importing the extension API throws.
import type { Hex } from 'viem'
import type { Network } from '../background/views/wallet.ts'

export const inExtension: boolean = location.protocol.endsWith('-extension:')

export async function walletNetworks(): Promise<{ network: Network | null; networks: Network[] }> {
  if (!inExtension) return { network: null, networks: [] }
  return (await import('../ui/background.ts')).ask('wallet.state')
}

/** A private key looks exactly like a transaction hash, and a hash is sent to the node. */
export async function isOwnKey(value: Hex): Promise<boolean> {
  return inExtension && (await import('../ui/background.ts')).ask('verifier.isOwnKey', { value })
}
