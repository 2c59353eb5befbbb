import type { Address } from 'viem'
import { TwofoldError } from '../../core/base/errors.ts'
import { mainTokens } from '../../core/chain/main-tokens.ts'
import type { Token } from '../../core/chain/tokens.ts'
import type { AccountsContext } from './context.ts'
import { tokensOf, type Settings } from './settings.ts'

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

export async function removeToken(wallet: AccountsContext, chainId: number, address: Address): Promise<void> {
  await wallet.settings.update((settings) => {
    const kept = tokensOf(settings, chainId).filter((token) => token.address !== address)
    const next = { ...settings, tokens: { ...settings.tokens, [chainId]: kept } }
    if (!mainTokens(chainId).some((token) => token.address === address)) return next
    const hidden = new Set([...(settings.hiddenTokens?.[chainId] ?? []), address])
    return { ...next, hiddenTokens: { ...settings.hiddenTokens, [chainId]: [...hidden] } }
  })
}

/** The network's main tokens that join the list once an account holds them. */
export function tokensLookedFor(settings: Settings, chainId: number): Token[] {
  const listed = tokensOf(settings, chainId).map(({ address }) => address)
  const passed = new Set([...listed, ...(settings.hiddenTokens?.[chainId] ?? [])])
  return mainTokens(chainId).filter(({ address }) => !passed.has(address))
}

/** Lists those of `found` that are still looked for, as far as there is room. */
export async function adoptTokens(wallet: AccountsContext, chainId: number, found: readonly Token[]): Promise<void> {
  await wallet.settings.update((settings) => {
    const listed = tokensOf(settings, chainId)
    const isFound = (token: Token): boolean => found.some(({ address }) => address === token.address)
    const room = Math.max(MAX_TOKENS - listed.length, 0)
    const added = tokensLookedFor(settings, chainId).filter(isFound).slice(0, room)
    return { ...settings, tokens: { ...settings.tokens, [chainId]: [...listed, ...added] } }
  })
}
