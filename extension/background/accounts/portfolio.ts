import { TwofoldError } from '../../core/base/errors.ts'
import { WrongChainError } from '../../core/chain/node-errors.ts'
import { balance, heldTokens, probe, servedChain } from '../../core/chain/probe.ts'
import type { Token } from '../../core/chain/tokens.ts'
import { showsAddress } from './accounts.ts'
import { connection, type AccountsContext } from './context.ts'
import { duePrices, keepPrices } from './prices.ts'
import { networksOf, tokensOf } from './settings.ts'
import { tokensLookedFor } from './tokens.ts'
import type { Network } from './views.ts'

/** What one account holds on one network. Tokens that it has none of are left out. */
export interface AccountHoldings {
  accountId: string
  balance: bigint
  tokens: { token: Token; balance: bigint }[]
}

/** The networks on which the user has opened an account, the chosen one first. */
export async function openedNetworks(wallet: AccountsContext): Promise<Network[]> {
  const [settings, { chainIds }] = await Promise.all([wallet.settings.get(), wallet.recoveryWatch.get()])
  const all = networksOf(settings)
  return [...new Set([settings.chainId, ...chainIds])].flatMap((id) => all.find(({ chainId }) => chainId === id) ?? [])
}

/** Reads every listed account and the prices at one block, in one probe. */
export async function holdingsOn(wallet: AccountsContext, chainId: number): Promise<AccountHoldings[]> {
  if (!(await openedNetworks(wallet)).some((it) => it.chainId === chainId)) {
    throw new TwofoldError('This network has not been opened, so the wallet does not contact it.')
  }
  const [settings, contents] = await Promise.all([wallet.settings.get(), wallet.vault.read()])
  const accounts = contents.accounts.filter((account) => !account.hidden && showsAddress(account))
  const listed = [...tokensOf(settings, chainId), ...tokensLookedFor(settings, chainId)]
  const { network, client } = await connection(wallet, chainId)
  const { head } = await wallet.heads.read(network, client)
  const { served, held, prices } = await probe(client, head, {
    served: servedChain,
    prices: await duePrices(wallet, chainId),
    held: accounts.map(({ address }) => ({
      coin: balance(address),
      tokens: listed.map((token) => heldTokens(token.address, address)),
    })),
  })
  if (served !== chainId) throw new WrongChainError(chainId, served)
  // Full storage must not hide a balance.
  await keepPrices(wallet, chainId, prices).catch(() => {})
  return accounts.map(({ id }, i) => ({
    accountId: id,
    balance: held[i]!.coin,
    tokens: listed.map((token, j) => ({ token, balance: held[i]!.tokens[j] ?? 0n })).filter((it) => it.balance > 0n),
  }))
}
