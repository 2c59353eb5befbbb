import type { Address } from 'viem'
import { parseRecipient } from '../../../core/input/address.ts'
import { InputError } from '../../../core/input/errors.ts'
import { visibleText } from '../../ui/untrusted.ts'
import { wallet } from '../shell/wallet.svelte.ts'

export function networkName(chainId: number): string {
  const known = wallet.state.networks.find((network) => network.chainId === chainId)
  return known ? visibleText(known.name) : `chain ${chainId}`
}

/** The same address is often someone else's, or nobody's, on another network. */
export function requireThisNetwork(chainId: number | null, what = 'This address'): void {
  if (chainId === null || chainId === wallet.network.chainId) return
  const here = networkName(wallet.network.chainId)
  throw new InputError(`${what} is for ${networkName(chainId)}, and you are on ${here}. Switch networks to pay it.`)
}

export function readRecipient(text: string): Address {
  const { to, chainId } = parseRecipient(text, wallet.coin)
  requireThisNetwork(chainId)
  return to
}
