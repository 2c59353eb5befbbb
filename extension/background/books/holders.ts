import type { Address } from 'viem'
import { feeAddressesOf, ordinaryAddresses, showsAddress } from '../accounts/accounts.ts'
import type { AccountRecord, Contents } from '../vault/contents.ts'

/** An address that has books: an account, or one of its present and earlier fee addresses. */
export interface Holder {
  address: Address
  account: AccountRecord
  isFeeAddress: boolean
}

/** A fee address that two accounts share stands once, under the first. */
export function holdersOf({ accounts }: Contents): Holder[] {
  const all = accounts
    .filter(showsAddress)
    .flatMap((account) => [
      { address: account.address, account, isFeeAddress: false },
      ...feeAddressesOf(account).map((address) => ({ address, account, isFeeAddress: true })),
    ])
  return all.filter((holder, i) => all.findIndex(({ address }) => address === holder.address) === i)
}

/** The wallet's fee addresses and imported ones. What they send to an account is a deposit. */
export function ownAddressesOf(contents: Contents): Address[] {
  return ordinaryAddresses(contents).map(({ address }) => address)
}

/** Only names that the user gave, or the wallet. Of two for one address, the later one here holds. */
export function namesOf(contents: Contents): Map<Address, string> {
  const ordinary = ordinaryAddresses(contents).map(({ address, label }) => ({ address, name: label }))
  const named = [...(contents.watched ?? []), ...ordinary, ...contents.contacts, ...contents.accounts]
  return new Map(named.map(({ address, name }) => [address, name]))
}
