import { keccak256, size, zeroAddress } from 'viem'
import { LMS } from '../../../../wasm/schemes.ts'
import { leafOfOperation } from '../../../core/protocol/device.ts'
import type { DeviceKey, SignedOperation, SignedTerms } from '../../../core/protocol/records.ts'
import type { HalfSigner } from '../../../core/protocol/signer.ts'
import { isAlwaysFull, ownDevice, slotToFill, type OwnDevice, type Place } from '../../accounts/devices.ts'
import type { AccountRecord } from '../../vault/contents.ts'
import type { OutboxContext } from './context.ts'
import type { Signing, Terms } from './entry.ts'

// The device key's part in signing a row.

/** How many leaves of this key a stored operation shows to be used. A damaged signature shows none. */
function leavesShownBy(operation: SignedOperation | null, { publicKey }: DeviceKey): number {
  const isOfKey = operation?.device?.publicKey === publicKey && size(operation.signatures.pq) === LMS.signatureLength
  return isOfKey ? leafOfOperation(operation)! + 1 : 0
}

/** The stored rows are a second witness of the leaves that have signed, for when only the key's record was put back. */
export async function checkedDevice(wallet: OutboxContext, place: Place): Promise<OwnDevice> {
  const signed = (await wallet.outbox.all()).flatMap(({ operation, cancellation }) => [operation, cancellation])
  return ownDevice(wallet, place, (key) => Math.max(0, ...signed.map((operation) => leavesShownBy(operation, key))))
}

const NOT_EXPRESS =
  "This device's key can no longer sign it. It needs the ML-DSA key, which costs more gas, and so a new review."
const NOT_OPEN = 'The account no longer takes device keys, so it needs a new review.'
const SLOT_TAKEN = 'It would now revoke another device of the account, so it needs a new review.'

export interface Prepared {
  terms: SignedTerms
  device?: DeviceKey & HalfSigner
}

/**
 * The terms and the device key for signing as it was reviewed, or the sentence that says why that cannot be. Each
 * registration gets a new key, so no key appears in two, and none starts at its first leaf twice. `frozen` are the
 * terms that an outside owner was asked to sign at this nonce: their key stays, since it is the same registration.
 */
export async function prepareSigning(
  wallet: OutboxContext,
  account: AccountRecord,
  place: Place,
  { express, slotChange, gas, repayment }: Signing,
  paying: Terms | null,
  frozen?: SignedTerms,
): Promise<Prepared | string> {
  const terms = { epoch: place.state?.epoch ?? 0, gas, repayment, payer: paying?.payer ?? zeroAddress }
  const isOff = isAlwaysFull(account, place.keys) || place.state?.closed
  if (express) {
    const own = await checkedDevice(wallet, place)
    return own.standing === 'usable' && !isOff
      ? { terms, device: wallet.devices.signer(place, own.device) }
      : NOT_EXPRESS
  }
  if (slotChange?.kind !== 'register') return { terms: { ...terms, ...(slotChange && { slotChange }) } }
  if (isOff) return NOT_OPEN
  const { slot } = slotChange
  const own = await checkedDevice(wallet, place)
  const due = slotToFill(place, own)
  if (due.slot !== slot && place.state?.devices?.[slot]) return SLOT_TAKEN
  const asked =
    frozen?.epoch === terms.epoch && frozen.slotChange?.kind === 'register' ? frozen.slotChange.keyHash : null
  const isKept = own.standing === 'absent' && own.device.nextLeaf === 0 && keccak256(own.device.publicKey) === asked
  const { publicKey } = isKept ? own.device : await wallet.devices.renew(place, { slot, former: due.former })
  return { terms: { ...terms, slotChange: { ...slotChange, keyHash: keccak256(publicKey) } } }
}
