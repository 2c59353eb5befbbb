import { lookUpName, namesOf } from '../../accounts/ens.ts'
import { refreshPrices } from '../../accounts/prices.ts'
import { lookupsOf, requireNetwork } from '../../accounts/settings.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

export function lookupHandlers(wallet: Wallet): HandlersOf<'lookups' | 'prices' | 'ens'> {
  const { settings } = wallet
  return {
    'lookups.get': async () => lookupsOf(await settings.get()),

    async 'lookups.set'(change) {
      await wallet.vault.read() // The next unlock would undo what a locked wallet changed.
      const saved = await settings.update((before) => ({ ...before, lookups: { ...before.lookups, ...change } }))
      if (!lookupsOf(saved).prices) await wallet.prices.update(() => ({ chains: {} }))
    },

    'prices.refresh': ({ chainId }) => refreshPrices(wallet, chainId),

    'ens.lookUp': async (payee) => lookUpName(wallet, requireNetwork(await settings.get()).chainId, payee),
    'ens.names': ({ chainId, addresses }) => namesOf(wallet, chainId, addresses),
  }
}
