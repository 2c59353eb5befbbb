import { InputError } from '../../../core/input/errors.ts'
import { saveNetwork, selectNetwork } from '../../accounts/networks.ts'
import { findNetwork } from '../../accounts/settings.ts'
import { isOpen } from '../../payments/outbox/entry.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

export function networkHandlers(wallet: Wallet): HandlersOf<'networks'> {
  const { settings } = wallet
  return {
    'networks.save': (network) => saveNetwork(wallet, network),

    async 'networks.select'({ chainId }) {
      await selectNetwork(wallet, chainId)
      void wallet.tracker.resume()
    },

    async 'networks.remove'({ chainId }) {
      if ((await wallet.outbox.onChain(chainId)).some((entry) => isOpen(entry) && entry.state !== 'executable')) {
        throw new InputError('A payment on this network is still under way. Change its node instead, or wait.')
      }
      await settings.update((before) => {
        const networks = before.networks.filter((network) => network.chainId !== chainId)
        // A preset falls back to a node that the user has not chosen, so it is no longer the chosen network.
        const changesNode =
          findNetwork({ ...before, networks }, chainId)?.rpcUrl !== findNetwork(before, chainId)?.rpcUrl
        return { ...before, networks, chainId: changesNode && before.chainId === chainId ? null : before.chainId }
      })
    },
  }
}
