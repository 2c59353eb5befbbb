import type { Address, Hex } from 'viem'
import { sharedAddresses } from '../../../contracts/dist/addresses.ts'
import { expandPublicKey } from './expanded-key.ts'

/** The name under which contracts/tools/build.ts records a contract's address and init code. */
export type SharedName = keyof typeof sharedAddresses

/** A contract that accounts share. It has the same address on every chain, and anyone may deploy it. */
export interface SharedContract {
  name: SharedName
  address: Address
  /** What it is called in a sentence, after "the". */
  title: string
}

/** An ERC-7913 contract that checks post-quantum signatures on the chain. A scheme has at most one. */
export interface OnChainVerifier extends SharedContract {
  /** The liboqs names of the schemes whose signatures it checks. */
  schemes: readonly string[]
  /** A public key in the form that the contract takes. An account commits to the hash of the result. */
  expandKey(scheme: string, publicKey: Hex): Promise<Hex>
}

function mlDsaVerifier(name: SharedName): OnChainVerifier {
  return {
    name,
    address: sharedAddresses[name],
    title: `${name} verifier`,
    schemes: [name],
    expandKey: expandPublicKey,
  }
}

/** Only a scheme with a row here can protect an Enforced account. */
export const VERIFIERS: readonly OnChainVerifier[] = [
  mlDsaVerifier('ML-DSA-44'),
  mlDsaVerifier('ML-DSA-65'),
  mlDsaVerifier('ML-DSA-87'),
]

/** It checks the device keys of version 2. No root keys name it: the account's code does. */
export const DEVICE_VERIFIER: SharedContract = {
  name: 'LMS-SHA256-192',
  address: sharedAddresses['LMS-SHA256-192'],
  title: 'LMS verifier',
}

/** The address of each scheme's verifier, by liboqs name. */
export const VERIFIER_ADDRESSES: Readonly<Record<string, Address>> = Object.fromEntries(
  VERIFIERS.flatMap(({ schemes, address }) => schemes.map((scheme) => [scheme, address])),
)

export function verifierFor(scheme: string): OnChainVerifier | undefined {
  return VERIFIERS.find(({ schemes }) => schemes.includes(scheme))
}
