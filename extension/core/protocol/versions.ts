import { getCreate2Address, isAddressEqual, type Address, type Hex } from 'viem'
import { proxyInitCodeHash, sharedAddresses } from '../../../contracts/dist/addresses.ts'
import { TwofoldError } from '../base/errors.ts'
import { isMlDsa } from './choice.ts'

/** One release of the contracts. An account belongs to the version that gave it its address, for good. */
export interface ContractVersion {
  version: number
  factory: Address
  proxyInitCodeHash: Hex
  /** By liboqs name. */
  verifiers: Record<string, Address>
}

/** What new accounts use. */
export const CURRENT_VERSION: ContractVersion = {
  version: 1,
  factory: sharedAddresses.Factory,
  proxyInitCodeHash,
  verifiers: Object.fromEntries(Object.entries(sharedAddresses).filter(([name]) => isMlDsa(name))),
}

export const CONTRACT_VERSIONS: readonly ContractVersion[] = [CURRENT_VERSION]

export function contractVersion(version: number): ContractVersion {
  const found = CONTRACT_VERSIONS.find((known) => known.version === version)
  if (!found) throw new TwofoldError(`This account uses version ${version} of the contracts. Update Twofold to use it.`)
  return found
}

export function addressOfKeysHash(firstKeysHash: Hex, { factory, proxyInitCodeHash }: ContractVersion): Address {
  return getCreate2Address({ from: factory, salt: firstKeysHash, bytecodeHash: proxyInitCodeHash })
}

/** The version whose factory puts these first keys at `address`. Undefined means that it is no Twofold account. */
export function versionOfAccount(address: Address, firstKeysHash: Hex): ContractVersion | undefined {
  return CONTRACT_VERSIONS.find((version) => isAddressEqual(addressOfKeysHash(firstKeysHash, version), address))
}
