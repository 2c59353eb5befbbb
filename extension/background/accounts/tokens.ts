import { TwofoldError } from '../../core/base/errors.ts'
import type { Token } from '../../core/chain/tokens.ts'
import type { AccountsContext } from './context.ts'
import { tokensOf } from './settings.ts'

/** Per network. One request reads the balances of this many. */
const MAX_TOKENS = 100

export async function addToken(wallet: AccountsContext, chainId: number, token: Token): Promise<void> {
  await wallet.settings.update((settings) => {
    const others = tokensOf(settings, chainId).filter(({ address }) => address !== token.address)
    if (others.length >= MAX_TOKENS)
      throw new TwofoldError(`A network can list at most ${MAX_TOKENS} tokens. Remove one.`)
    return { ...settings, tokens: { ...settings.tokens, [chainId]: [...others, token] } }
  })
}
