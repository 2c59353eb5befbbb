// The verifier also runs as a static site, where merely importing the extension API throws.
import type { Hex } from 'viem'
import type { Network } from '../../../background/api/views.ts'
import { createBudget, pausesIn } from '../../../core/chain/budget.ts'
import type { NodeOptions } from '../../../core/chain/node.ts'

export const inExtension: boolean = location.protocol.endsWith('-extension:')

export async function walletNetworks(): Promise<{ network: Network | null; networks: Network[] }> {
  if (!inExtension) return { network: null, networks: [] }
  return (await import('../background.ts')).ask('wallet.state')
}

/** In the extension, a node's wish for a pause holds for the wallet and the verifier alike. */
export async function nodeOptions(): Promise<NodeOptions> {
  if (!inExtension) return {}
  const { default: browser } = await import('webextension-polyfill')
  return { budget: createBudget(pausesIn(browser.storage.session)) }
}

/** A private key looks exactly like a transaction hash, and a hash is sent to the node. */
export async function isOwnKey(value: Hex): Promise<boolean> {
  return inExtension && (await import('../background.ts')).ask('verifier.isOwnKey', { value })
}
