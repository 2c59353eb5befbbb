import { readToken } from '../../../core/chain/tokens.ts'
import { connection } from '../../accounts/context.ts'
import { requireNetwork, tokensOf } from '../../accounts/settings.ts'
import { addToken } from '../../accounts/tokens.ts'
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
      await wallet.settings.update((settings) => {
        const { chainId } = requireNetwork(settings)
        const kept = tokensOf(settings, chainId).filter((token) => token.address !== address)
        return { ...settings, tokens: { ...settings.tokens, [chainId]: kept } }
      })
    },
  }
}
