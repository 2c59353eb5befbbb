import type { Address, Hex } from 'viem'
import type { Keys } from './keys.ts'
import { passkeyAddress } from './passkey.ts'

/**
 * An owner whose secret is in no vault. The optional fields only help to find it: the chain does not store them, so a
 * restored wallet may lack them.
 */
export type OutsideOwner =
  | { kind: 'passkey'; point: Hex; credentialId?: Hex }
  /** `path` is as in m/44'/60'/0'/0/0, and `fingerprint` is the four bytes that name the device's seed. */
  | { kind: 'hardware'; address: Address; path?: string; fingerprint?: Hex }

/** How an account's keys name it. */
export function ownerFields(outside: OutsideOwner): Required<Pick<Keys, 'owner' | 'ownerKind'>> {
  return {
    ownerKind: outside.kind,
    owner: outside.kind === 'passkey' ? passkeyAddress(outside.point) : outside.address,
  }
}

export function isOwnerOf(outside: OutsideOwner, keys: Pick<Keys, 'owner' | 'ownerKind'>): boolean {
  const { owner, ownerKind } = ownerFields(outside)
  return owner === keys.owner && ownerKind === keys.ownerKind
}
