import { ask } from '../../ui/background.ts'
import { goAfter } from '../shell/navigation.svelte.ts'
import { isRecoveryPending, isSearchPending } from '../shell/pending.ts'
import { wallet } from '../shell/wallet.svelte.ts'

/** Switches to a network. The wallet's first one leads on to the rest of the onboarding, any other to `then`. */
export async function chooseNetwork(chainId: number, then: () => void): Promise<void> {
  const first = wallet.stage === 'no-network'
  await ask('networks.select', { chainId })
  if (first) await goAfter([], isSearchPending() ? 'discover' : isRecoveryPending() ? 'recover' : 'addFunds')
  await wallet.refresh()
  if (!first) then()
}

/** The host alone: the rest of a node's URL may hold credentials. */
export const hostOf = (rpcUrl: string): string => new URL(rpcUrl).host
