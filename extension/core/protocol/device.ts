import { encodeAbiParameters, hexToBytes, keccak256, parseAbiParameters, slice, type Address, type Hex } from 'viem'
import { leafOf } from '../../../wasm/index.ts'
import { LMS } from '../../../wasm/schemes.ts'
import { OWNER_KINDS, type Keys } from './keys.ts'
import type { DeviceKey, SignedOperation } from './records.ts'

// A device key is an LMS key that an account's root keys have registered. It signs Express operations beside the owner.

export const DEVICE_SLOTS = 8

const COMMITTED = parseAbiParameters('address, uint24, uint8, address, bytes32')

/** What an account stores in a slot: the two keys that may sign Express operations in this epoch. */
export function deviceCommitment(account: Address, epoch: number, { ownerKind, owner }: Keys, publicKey: Hex): Hex {
  const fields = [account, epoch, OWNER_KINDS.indexOf(ownerKind!), owner, keccak256(publicKey)] as const
  return slice(keccak256(encodeAbiParameters(COMMITTED, fields)), 0, 24)
}

/** The pair that signs an operation: the keys in force, or for an Express one their owner and the device key. */
export function signingKeys({ keys, device }: { keys: Keys; device?: DeviceKey }): Keys {
  return device ? { ...keys, algorithm: LMS.name, publicKey: device.publicKey } : keys
}

/** The leaf that signed an operation, or null unless it is Express. */
export function leafOfOperation({ device, signatures }: SignedOperation): number | null {
  return device ? leafOf(hexToBytes(signatures.pq)) : null
}
