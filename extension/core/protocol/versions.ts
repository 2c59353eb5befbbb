import { isAddressEqual, type Address, type Hex } from 'viem'
import { TwofoldError } from '../base/errors.ts'
import type { ContractVersion } from './contract-version.ts'
import { keysHash, versionOfKeys, type Keys } from './keys.ts'
import { addressOf, VERSION_1, type AddressTerms } from './v1.ts'
import { VERSION_2 } from './v2.ts'

/** Every version, oldest first. None is ever taken out, since funds may lie at its addresses. */
export const CONTRACT_VERSIONS: readonly ContractVersion[] = [VERSION_1, VERSION_2]

/** What the wallet's new accounts use. */
export const CURRENT_VERSION: ContractVersion = VERSION_1

/** What the library means where no version is named. It never changes, so that no program's addresses do. */
export const DEFAULT_VERSION: ContractVersion = VERSION_1

export function contractVersion(version: number): ContractVersion {
  const found = CONTRACT_VERSIONS.find((known) => known.version === version)
  if (!found) throw new TwofoldError(`This account uses version ${version} of the contracts. Update Twofold to use it.`)
  return found
}

/** The address of the account of this version whose first keys these are. It is the same on every chain. */
export function addressUnder(version: number, firstKeys: Keys): Address {
  const contracts = contractVersion(version)
  return contracts.addressOf(contracts.originOf(firstKeys))
}

/** The same for the version that the keys were made for. `terms` name another factory of version 1. */
export function accountAddress(firstKeys: Keys, terms?: AddressTerms & Partial<ContractVersion>): Address {
  return terms ? addressOf(keysHash(firstKeys), terms) : addressUnder(versionOfKeys(firstKeys), firstKeys)
}

/** Whether this version's factory puts these first keys at `address`. */
export function isAccountOf(version: ContractVersion, address: Address, firstKeysHash: Hex): boolean {
  return isAddressEqual(version.addressOf(firstKeysHash), address)
}

/** Undefined means that it is no Twofold account. */
export function versionOfAccount(address: Address, firstKeysHash: Hex): ContractVersion | undefined {
  return CONTRACT_VERSIONS.find((version) => isAccountOf(version, address, firstKeysHash))
}
