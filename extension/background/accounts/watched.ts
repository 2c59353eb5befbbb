import type { Address } from 'viem'
import { TwofoldError } from '../../core/base/errors.ts'
import { WrongChainError } from '../../core/chain/node-errors.ts'
import { balance, heldTokens, probe, servedChain } from '../../core/chain/probe.ts'
import { versionAt } from '../../core/chain/stranger.ts'
import { InputError } from '../../core/input/errors.ts'
import type { Contents } from '../vault/contents.ts'
import { ordinaryAddresses } from './accounts.ts'
import { connection, type AccountsContext } from './context.ts'
import { tokensOf } from './settings.ts'
import type { Contact, Token } from './views.ts'

// Accounts that are watched with no key. Only their own screens and the history read this list.

const MAX_WATCHED = 200

/** A watched account on the current network. */
export interface WatchedView {
  /** Of the contracts. Null until the account is created on this network, since an address does not tell it. */
  version: number | null
  balance: bigint
  /** A balance is null if the token does not answer. */
  tokens: { token: Token; balance: bigint | null }[]
}

/** Each once, and without those whose keys have come into the wallet since. */
export function watchedOf({ watched = [], accounts }: Contents): Contact[] {
  const seen = new Set(accounts.map(({ address }) => address))
  return watched.filter(({ address }) => !seen.has(address) && seen.add(address))
}

export function findWatched(contents: Contents, address: Address): Contact {
  const found = watchedOf(contents).find((it) => it.address === address)
  if (!found) throw new TwofoldError('This wallet does not watch that address.')
  return found
}

export function assertWatchable(contents: Contents, address: Address): void {
  const isAt = (it: { address: Address }): boolean => it.address === address
  const listed = watchedOf(contents)
  if (contents.accounts.some(isAt))
    throw new InputError('This is one of your own accounts, and is in the wallet already.')
  if (ordinaryAddresses(contents).some(isAt)) {
    throw new InputError('This is not a Twofold account: it is an ordinary address whose key this wallet holds.')
  }
  if (listed.some(isAt)) throw new InputError('You watch this address already.')
  if (listed.length >= MAX_WATCHED)
    throw new TwofoldError(`A wallet watches at most ${MAX_WATCHED} addresses. Remove one.`)
}

/** Throws if the current network shows that the address is no Twofold account. */
export async function readWatched(wallet: AccountsContext, address: Address): Promise<WatchedView> {
  const { network, client } = await connection(wallet)
  const listed = tokensOf(await wallet.settings.get(), network.chainId)
  const { head } = await wallet.heads.read(network, client)
  const { served, coin, held } = await probe(client, head, {
    served: servedChain,
    coin: balance(address),
    held: listed.map((token) => heldTokens(token.address, address)),
  })
  if (served !== network.chainId) throw new WrongChainError(network.chainId, served)
  return {
    version: await versionAt(client, head, address),
    balance: coin,
    tokens: listed.map((token, i) => ({ token, balance: held[i] ?? null })),
  }
}
