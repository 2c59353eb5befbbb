import {
  bytesToHex,
  concat,
  encodeAbiParameters,
  getContractAddress,
  getCreate2Address,
  hexToBytes,
  keccak256,
  numberToHex,
  pad,
  parseAbiParameters,
  type Address,
  type Hex,
} from 'viem'
import { sharedAddresses } from '../../../contracts/dist/addresses.ts'
import { proxy, proxyInitCodeHash } from '../../../contracts/dist/v2.ts'
import type { Storage } from './contract-version.ts'
import { deviceCommitment } from './device.ts'
import { firstKeysHashOf, keysHash, NO_RECOVERY, type Keys, type RecoveryTerms } from './keys.ts'
import type { AccountState } from './records.ts'

// Where an account of version 2 is, and what lies there: see Gate.sol and Status.sol.

export const factory = sharedAddresses['Factory 2']

const ORIGIN = parseAbiParameters('bytes32, bytes32, uint32')

export function originOfHash(firstKeysHash: Hex, recovery: RecoveryTerms): Hex {
  return keccak256(encodeAbiParameters(ORIGIN, [firstKeysHash, recovery.keysHash, recovery.delay]))
}

export function originOf(firstKeys: Keys): Hex {
  return originOfHash(firstKeysHashOf(firstKeys), firstKeys.recovery ?? NO_RECOVERY)
}

export function addressOf(origin: Hex): Address {
  return getCreate2Address({ from: factory, salt: origin, bytecodeHash: proxyInitCodeHash })
}

/** Version 2 packs a mark into 64 bits. This widens it to the form that chain/marks.ts reads. */
export function markOf(packed: bigint): bigint {
  return ((packed >> 34n) << 48n) | BigInt.asUintN(34, packed)
}

const word = (value: bigint | number): Hex => numberToHex(value, { size: 32 })

const SLOTS = { status: word(0), keysHash: word(1), keysMark: word(2), device: (slot: number) => word(3 + slot) }
/** No mark is zero, and a simulation needs no true one. */
const SOME_MARK = 1n

/** The status of an account with no device but the one in `slot`, which has used no leaf. */
function status({ nonce, epoch = 0 }: Pick<AccountState, 'nonce' | 'epoch'>, slot?: number): Hex {
  const device = slot === undefined ? 0n : 1n << BigInt(136 + 12 * slot)
  return word(nonce | (BigInt(epoch) << 48n) | (SOME_MARK << 72n) | device)
}

function proxyCode(origin: Hex): Hex {
  const code = hexToBytes(proxy.code)
  const immutables = [pad(getContractAddress({ from: factory, nonce: 1n })), origin]
  for (const [i, uses] of proxy.immutables.entries()) for (const at of uses) code.set(hexToBytes(immutables[i]!), at)
  return bytesToHex(code)
}

export const storage: Storage = {
  nonceSlot: SLOTS.status,
  nonceIn: (stored) => BigInt.asUintN(48, stored),
  epochIn: (stored) => Number(BigInt.asUintN(24, stored >> 48n)),
  withKeysReplaced(state, keys, device) {
    if (!device) return storage.withKeysChanged(keys)
    const commitment = deviceCommitment(addressOf(state.firstKeysHash), state.epoch ?? 0, keys, device.publicKey)
    return {
      [SLOTS.status]: status(state, device.slot),
      [SLOTS.device(device.slot)]: concat([numberToHex(SOME_MARK, { size: 8 }), commitment]),
    }
  },
  withKeysChanged: (keys) => ({ [SLOTS.keysHash]: keysHash(keys) }),
  created: (firstKeys, nonce) => ({
    code: proxyCode(originOf(firstKeys)),
    stateDiff: {
      [SLOTS.status]: status({ nonce }),
      [SLOTS.keysHash]: keysHash(firstKeys),
      [SLOTS.keysMark]: word(SOME_MARK),
    },
  }),
}
