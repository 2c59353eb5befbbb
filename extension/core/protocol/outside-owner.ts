import { size, type Address, type Hex } from 'viem'
import * as z from 'zod/mini'
import { addressShape, hexShape } from '../base/shapes.ts'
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

const bytes = (least: number, most = least): typeof hexShape =>
  hexShape.check(z.refine((hex) => size(hex) >= least && size(hex) <= most))

export const outsideOwnerShape: z.ZodMiniType<OutsideOwner> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('passkey'), point: bytes(64), credentialId: z.optional(bytes(1, 1023)) }),
  z.object({
    kind: z.literal('hardware'),
    address: addressShape,
    path: z.optional(z.string().check(z.regex(/^m(\/\d{1,10}'?){1,10}$/))),
    fingerprint: z.optional(bytes(4)),
  }),
])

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
