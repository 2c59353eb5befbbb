import type { Address } from 'viem'
import type { Token } from '../../../background/api/views.ts'
import { InputError } from '../../../core/input/errors.ts'
import { wallet } from '../shell/wallet.svelte.ts'

/** The coin if `address` is null, else a token that was added here, with the account's balance. Undefined if not known. */
export function holding(address: Address | null): { token: Token | null; balance?: bigint | null } | undefined {
  if (!address) return { token: null, balance: wallet.overview?.balance }
  return wallet.overview?.tokens.find(({ token }) => token.address === address)
}

/** A token that was chosen on another network must never be read as the coin, or with another token's decimals. */
export function readAsset(address: Address | null): Token | null {
  const held = holding(address)
  if (!held) throw new InputError('That token is not added on this network. Choose what to send.')
  return held.token
}
