import { readToken } from '../../chain/tokens.ts'
import { TwofoldError } from '../../protocol/errors.ts'
import type { Handlers } from '../messages.ts'
import { requireNetwork, tokensOf } from '../settings.ts'
import type { Token } from '../views/wallet.ts'
import { connection, type Wallet } from '../wallet.ts'

/** Per network. One request reads the balances of this many. */
const MAX_TOKENS = 100

export async function addToken(wallet: Wallet, chainId: number, token: Token): Promise<void> {
  await wallet.settings.update((settings) => {
    const others = tokensOf(settings, chainId).filter(({ address }) => address !== token.address)
    if (others.length >= MAX_TOKENS)
      throw new TwofoldError(`A network can list at most ${MAX_TOKENS} tokens. Remove one.`)
    return { ...settings, tokens: { ...settings.tokens, [chainId]: [...others, token] } }
  })
}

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
