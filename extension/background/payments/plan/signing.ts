import { zeroAddress, type Hex } from 'viem'
import { LMS } from '../../../../wasm/schemes.ts'
import type { Keys } from '../../../core/protocol/keys.ts'
import type { Action, Operation } from '../../../core/protocol/operation.ts'
import { isAlwaysFull, placeOf, slotToFill, type OwnDevice } from '../../accounts/devices.ts'
import type { OutsideOwner } from '../../accounts/views.ts'
import { checkedDevice } from '../outbox/device.ts'
import { competes, isOpen, type Signing } from '../outbox/entry.ts'
import type { DeviceChange } from '../views.ts'
import type { Step } from './context.ts'
import type { Situation } from './plan.ts'

// Whether an operation of version 2 is Express or Full. The review shows the answer, and the row is signed in no other way.

export interface Way extends Pick<Signing, 'express' | 'slotChange'> {
  why?: string
  owner?: OutsideOwner['kind']
}

const UNUSABLE: Record<Exclude<OwnDevice['standing'], 'usable'>, string> = {
  none: 'This device has no key yet for this account on this network.',
  absent: "The account does not have this device's key.",
  exhausted: "This device's key has no signatures left.",
  retired: "This browser's data seems to have been copied or put back, so its key is no longer used.",
}

const UNSTORABLE = 'This browser cannot store a device key just now. Its storage may be full.'

/** Why Express is off, if it is. */
function whyOff({ account, state }: Situation, keys: Keys): string | undefined {
  if (account.alwaysFull) return 'You chose to always sign with ML-DSA.'
  if (state?.closed) return 'The account refuses device keys on this network.'
  if (!isAlwaysFull(account, keys)) return undefined
  return 'An ML-DSA-87 account starts with Express off, since a device key has a lower security category.'
}

/** How the account's operations that run before this one are signed, oldest first. Signed ones have had their leaves. */
async function earlierSignings(
  situation: Situation,
  steps: readonly Step[],
): Promise<{ signing: Signing; isSigned: boolean }[]> {
  const { wallet, network, account, state } = situation
  const rows = (await wallet.outbox.onChain(network.chainId)).filter(
    (row) =>
      isOpen(row) && competes(row) && !row.cancellation && (row.operation?.nonce ?? Infinity) >= (state?.nonce ?? 0n),
  )
  return [...rows, ...steps].flatMap(({ request, operation }) =>
    request.type === 'operation' && request.account === account.address && request.signing
      ? { signing: request.signing, isSigned: !!operation }
      : [],
  )
}

/** How many leaves this device will have once those have run. */
function leavesAfter(own: OwnDevice, earlier: { signing: Signing; isSigned: boolean }[]): number {
  let left = own.standing === 'usable' ? LMS.leaves - own.device.nextLeaf : 0
  for (const { signing, isSigned } of earlier) {
    const { express, slotChange } = signing
    if (slotChange?.kind === 'register') left = LMS.leaves
    else if (slotChange?.kind === 'revoke' && slotChange.slot === own.device?.slot) left = 0
    else if (express && !isSigned) left--
  }
  return left
}

/** `steps` come before it in the same plan. */
export async function wayOf(
  situation: Situation,
  keys: Keys,
  action: Action,
  steps: readonly Step[],
  change?: DeviceChange,
): Promise<Way> {
  if (change) return { express: false, slotChange: change, why: 'Only the ML-DSA key can change the devices.' }
  if (action.kind === 'keyChange') return { express: false, why: 'Only the ML-DSA key can change the keys.' }
  if (action.kind === 'recoveryChange')
    return { express: false, why: 'Only the ML-DSA key can change the recovery sheet.' }
  const off = whyOff(situation, keys)
  // The user's switch closes the account on each network in its turn.
  if (situation.account.alwaysFull && !situation.state?.closed) {
    return {
      express: false,
      slotChange: { kind: 'close' },
      why: `${off} This also revokes every device on this network.`,
    }
  }
  if (off) return { express: false, why: off }
  const earlier = await earlierSignings(situation, steps)
  if (earlier.some(({ signing }) => signing.slotChange?.kind === 'close')) {
    return { express: false, why: 'An earlier operation turns Express off on this network.' }
  }
  const here = placeOf(situation, keys)
  if (!(await situation.wallet.devices.works(here))) return { express: false, why: UNSTORABLE }
  const own = await checkedDevice(situation.wallet, here)
  if (leavesAfter(own, earlier) > 0) return { express: true }
  const { slot, evicts } = slotToFill(here, own)
  const cause =
    own.standing === 'usable' ? "This device's key will be spent or revoked by then." : UNUSABLE[own.standing]
  const place = evicts ? ` The account has no free place, so it revokes the oldest one, device ${slot + 1}.` : ''
  return {
    express: false,
    slotChange: { kind: 'register', slot },
    why: `${cause} This payment registers a new key.${place}`,
  }
}

/** A cancellation competes with the open operations, so it counts on none of them, and it registers nothing. */
export async function wayOfCancellation(situation: Situation, keys: Keys): Promise<Way> {
  const here = placeOf(situation, keys)
  const off = whyOff(situation, keys) ?? ((await situation.wallet.devices.works(here)) ? undefined : UNSTORABLE)
  if (off) return { express: false, why: off }
  const { standing } = await checkedDevice(situation.wallet, here)
  return standing === 'usable' ? { express: true } : { express: false, why: UNUSABLE[standing] }
}

/** Any hash that is not zero. The key is made when the row is signed. */
const UNMADE_KEY: Hex = `0x${'11'.repeat(32)}`

/** The terms and the device of an operation that is only estimated. */
export function draftOf(
  { state }: Situation,
  { express, slotChange, gas, repayment }: Signing,
): Pick<Operation, 'terms' | 'device'> {
  const change = slotChange?.kind === 'register' ? { ...slotChange, keyHash: UNMADE_KEY } : slotChange
  return {
    terms: { epoch: state?.epoch ?? 0, gas, repayment, payer: zeroAddress, slotChange: change },
    device: express ? { slot: 0, publicKey: '0x' } : undefined,
  }
}
