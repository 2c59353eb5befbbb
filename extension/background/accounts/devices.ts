import type { Hex } from 'viem'
import { LMS } from '../../../wasm/schemes.ts'
import { TwofoldError } from '../../core/base/errors.ts'
import { timeOfMark } from '../../core/chain/marks.ts'
import { DEVICE_SLOTS, deviceCommitment } from '../../core/protocol/device.ts'
import type { Scope } from '../../core/protocol/hashes.ts'
import type { Keys } from '../../core/protocol/keys.ts'
import type { AccountState, DeviceKey, DeviceSlot } from '../../core/protocol/records.ts'
import { contractVersion } from '../../core/protocol/versions.ts'
import type { AccountRecord } from '../vault/contents.ts'
import type { Device } from '../vault/device-store.ts'
import type { AccountsContext } from './context.ts'
import type { Standing } from './standing.ts'
import type { DevicesView } from './views.ts'

// This device's key, held against what the chain shows.

/** `absent`: the chain does not show the key, whether it was revoked or never registered. */
export type OwnDevice =
  | { standing: 'none'; device: null; isShown: false }
  | { standing: 'usable' | 'absent' | 'exhausted' | 'retired'; device: Device; isShown: boolean }

/** An account's state on one chain, and the keys in force there. */
export interface Place extends Scope {
  state: AccountState | null
  keys: Keys
}

/** LMS has category 3, so whoever chose category 5 starts without it. */
export function isAlwaysFull(
  { alwaysFull }: Pick<AccountRecord, 'alwaysFull'>,
  { algorithm }: Pick<Keys, 'algorithm'>,
): boolean {
  return alwaysFull ?? algorithm === 'ML-DSA-87'
}

/** The slot that holds this key under the present epoch and owner, if any does. */
export function slotShowing({ account, state, keys }: Place, { slot, publicKey }: DeviceKey): DeviceSlot | null {
  const filled = state?.devices?.[slot]
  return filled?.commitment === deviceCommitment(account, state?.epoch ?? 0, keys, publicKey) ? filled : null
}

/**
 * A leaf that has signed and that the record does not count means a copied or rolled-back profile, and retires the key.
 * The chain is one witness of that, and `leavesSeen` may be another. The record's leaf is never set from either.
 */
export async function ownDevice(
  { devices }: AccountsContext,
  place: Place,
  leavesSeen: (device: DeviceKey) => number = () => 0,
): Promise<OwnDevice> {
  const device = await devices.get(place)
  if (!device) return { standing: 'none', device, isShown: false }
  const shown = slotShowing(place, device)
  const isCopied = Math.max(shown?.nextLeaf ?? 0, leavesSeen(device)) > device.nextLeaf
  // While that cannot be stored, no leaf can be reserved either.
  if (isCopied && !device.retired) await devices.retire(place, device).catch(() => {})
  const isSpent = device.nextLeaf >= LMS.leaves
  const standing = isCopied || device.retired ? 'retired' : !shown ? 'absent' : isSpent ? 'exhausted' : 'usable'
  return { standing, device, isShown: shown !== null }
}

/** This device's key that its slot holds: the present one, or the one before it if the present one never got there. */
function keyInOwnSlot(place: Place, { slot, publicKey, former }: Device): Hex | null {
  return [publicKey, former].find((key) => key && slotShowing(place, { slot, publicKey: key })) ?? null
}

/**
 * Where a new key goes: over this device's last one, which revokes it, or else into an empty slot, or else over the
 * oldest. A slot that another key has taken since is left alone, or two copies of a profile would evict each other for ever.
 */
export function slotToFill(place: Place, { device }: OwnDevice): Pick<Device, 'slot' | 'former'> & { evicts: boolean } {
  const former = device && keyInOwnSlot(place, device)
  if (device && former) return { slot: device.slot, former, evicts: false }
  const marks = Array.from({ length: DEVICE_SLOTS }, (_, slot) => place.state?.devices?.[slot]?.mark ?? 0n)
  const oldest = marks.reduce((least, mark) => (mark < least ? mark : least))
  return { slot: marks.indexOf(oldest), former: null, evicts: oldest > 0n }
}

export function placeOf({ account, network, state }: Standing, keys: Keys): Place {
  return { account: account.address, chainId: network.chainId, state, keys }
}

export function assertHasDevices({ version }: AccountRecord): void {
  if (!contractVersion(version).hasTerms) throw new TwofoldError('An account of version 1 has no device keys.')
}

export async function devicesView(wallet: AccountsContext, standing: Standing): Promise<DevicesView> {
  const { account, state, inForce } = standing
  assertHasDevices(account)
  const { keys } = inForce ?? account.keys[0]!
  const own = await ownDevice(wallet, placeOf(standing, keys))
  const devices = (state?.devices ?? []).flatMap((filled, slot) => {
    if (!filled) return []
    const registeredAt = Number(timeOfMark(filled.mark)) * 1000
    return { slot, own: own.isShown && own.device.slot === slot, registeredAt, left: LMS.leaves - filled.nextLeaf }
  })
  return { alwaysFull: isAlwaysFull(account, keys), closed: state?.closed ?? false, devices }
}
