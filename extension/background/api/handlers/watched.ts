import { parseAddress } from '../../../core/input/address.ts'
import { parseName } from '../../accounts/names.ts'
import { networksOf } from '../../accounts/settings.ts'
import { assertWatchable, findWatched, readWatched, watchedOf } from '../../accounts/watched.ts'
import { removeHistory } from '../../history/store.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

export function watchedHandlers(wallet: Wallet): HandlersOf<'watched'> {
  const { vault } = wallet
  return {
    'watched.list': async () => watchedOf(await vault.read()),

    async 'watched.add'(params) {
      const [address, name] = [parseAddress(params.address), parseName(params.name)]
      assertWatchable(await vault.read(), address)
      await readWatched(wallet, address)
      await vault.update((contents) => {
        assertWatchable(contents, address)
        return { ...contents, watched: [...watchedOf(contents), { address, name }] }
      })
    },

    async 'watched.rename'({ address, name }) {
      await vault.update((contents) => {
        const renamed = { ...findWatched(contents, address), name: parseName(name) }
        return { ...contents, watched: watchedOf(contents).map((it) => (it.address === address ? renamed : it)) }
      })
    },

    async 'watched.remove'({ address }) {
      await vault.update((contents) => {
        findWatched(contents, address)
        return { ...contents, watched: watchedOf(contents).filter((it) => it.address !== address) }
      })
      for (const { chainId } of networksOf(await wallet.settings.get())) {
        await removeHistory(wallet.bulk, { chainId, accountId: address })
      }
    },

    'watched.read': async ({ address }) => readWatched(wallet, findWatched(await vault.read(), address).address),
  }
}
