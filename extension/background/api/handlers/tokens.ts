import { readToken } from '../../../core/chain/tokens.ts'
import { connection } from '../../accounts/context.ts'
import { requireNetwork } from '../../accounts/settings.ts'
import { addToken, removeToken } from '../../accounts/tokens.ts'
import type { Handlers } from '../messages.ts'
import type { Wallet } from './context.ts'

export function tokenHandlers(wallet: Wallet): Handlers<'tokens.lookUp' | 'tokens.add' | 'tokens.remove'> {
  return {
    'tokens.lookUp': async ({ address }) => readToken((await connection(wallet)).client, address),

    async 'tokens.add'({ address }) {
      const { client, network } = await connection(wallet)
      const token = await readToken(client, address)
      await addToken(wallet, network.chainId, token)
      return token
    },

    async 'tokens.remove'({ address }) {
      await removeToken(wallet, requireNetwork(await wallet.settings.get()).chainId, address)
    },
  }
}
