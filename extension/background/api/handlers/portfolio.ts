import { holdingsOn, openedNetworks } from '../../accounts/portfolio.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

export function portfolioHandlers(wallet: Wallet): HandlersOf<'portfolio'> {
  return {
    'portfolio.networks': () => openedNetworks(wallet),
    'portfolio.read': ({ chainId }) => holdingsOn(wallet, chainId),
  }
}
