import { connect } from '../../chain/node.ts'
import { parseCoin } from '../../input/coin.ts'
import { InputError } from '../../input/errors.ts'
import { parseRpcUrl } from '../../input/rpc-url.ts'
import type { HandlersOf } from '../messages.ts'
import { parseName } from '../names.ts'
import { isOpen } from '../outbox/entry.ts'
import { findNetwork, isDevelopmentChain, requireNetwork } from '../settings.ts'
import type { Network } from '../views/wallet.ts'
import type { Wallet } from '../wallet.ts'

class NetworkExistsError extends InputError {
  override name = 'NetworkExistsError'
  constructor({ chainId, name, rpcUrl }: Network) {
    super(
      `This node serves chain ${chainId}, which the wallet has as ${name}, at ${new URL(rpcUrl).host}. Nothing was saved.`,
    )
  }
}

export function networkHandlers(wallet: Wallet): HandlersOf<'networks'> {
  const { settings } = wallet
  return {
    async 'networks.save'({ chainId: expected, keepExisting, ...typed }) {
      const [name, rpcUrl] = [parseName(typed.name), parseRpcUrl(typed.rpcUrl)]
      const coin = typed.coin && parseCoin(typed.coin)
      const chainId = await connect(rpcUrl, wallet.node).getChainId()
      if (expected !== null && chainId !== expected) {
        throw new InputError(`This node serves chain ${chainId}, not chain ${expected}. Nothing was saved.`)
      }
      // A node that is passed off as a test network would otherwise get signatures that hold on the real one.
      const known = findNetwork(await settings.get(), chainId)
      if (known && expected === null && !isDevelopmentChain({ ...known, rpcUrl })) {
        throw new InputError(
          `This node serves chain ${chainId}, which is ${known.name}. Nothing was saved. To use the node, edit that network.`,
        )
      }
      if (known && keepExisting) throw new NetworkExistsError(known)
      const saved = await settings.update((before) => {
        const old = before.networks.find((network) => network.chainId === chainId)
        const network = { chainId, name, rpcUrl, coin: (coin ?? old?.coin) || undefined }
        return { ...before, networks: [...before.networks.filter((other) => other.chainId !== chainId), network] }
      })
      return requireNetwork(saved, chainId)
    },

    async 'networks.select'({ chainId }) {
      await settings.update((before) => ({ ...before, chainId: requireNetwork(before, chainId).chainId }))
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
