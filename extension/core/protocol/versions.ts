import { isAddressEqual, type Address, type Hex } from 'viem'
import { TwofoldError } from '../base/errors.ts'
import type { ContractVersion } from './contract-version.ts'
import { keysHash, versionOfKeys, type Keys } from './keys.ts'
import { addressOf, VERSION_1, type AddressTerms } from './v1.ts'
import { VERSION_2 } from './v2.ts'

/** Every version, oldest first. None is ever taken out, since funds may lie at its addresses. */
export const CONTRACT_VERSIONS: readonly ContractVersion[] = [VERSION_1, VERSION_2]

/** What is meant where no version is named. It never changes, so that no program's addresses do. */
export const DEFAULT_VERSION: ContractVersion = VERSION_1

export function contractVersion(version = DEFAULT_VERSION.version): ContractVersion {
  const found = CONTRACT_VERSIONS.find((known) => known.version === version)
  if (!found) throw new TwofoldError(`This account uses version ${version} of the contracts. Update Twofold to use it.`)
  return found
}

/** The address of the account of this version whose first keys these are. It is the same on every chain. */
export function addressUnder(version: number, firstKeys: Keys): Address {
  const contracts = contractVersion(version)
  return contracts.addressOf(contracts.originOf(firstKeys))
}

/** The same for the version that the keys were made for. `options` insist on a version, or name another factory of version 1. */
export function accountAddress(firstKeys: Keys, options: AddressTerms | { version?: number } = {}): Address {
  const madeFor = versionOfKeys(firstKeys)
  const version = 'proxyInitCodeHash' in options ? VERSION_1.version : (options.version ?? madeFor)
  // No account could ever send from the address that they would give.
  if (version !== madeFor) throw new TwofoldError(`These keys were not made for version ${version} of the contracts.`)
  return 'proxyInitCodeHash' in options ? addressOf(keysHash(firstKeys), options) : addressUnder(version, firstKeys)
}

/** Whether this version's factory puts these first keys at `address`. */
export function isAccountOf(version: ContractVersion, address: Address, firstKeysHash: Hex): boolean {
  return isAddressEqual(version.addressOf(firstKeysHash), address)
}

/** Undefined means that it is no Twofold account. */
export function versionOfAccount(address: Address, firstKeysHash: Hex): ContractVersion | undefined {
  return CONTRACT_VERSIONS.find((version) => isAccountOf(version, address, firstKeysHash))
}
