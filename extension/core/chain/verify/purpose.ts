import type { RecoveryTerms } from '../../protocol/keys.ts'
import type { Recorded, SlotChange } from '../../protocol/records.ts'

const OF_SLOT_CHANGE = {
  register: 'deviceAdded',
  revoke: 'deviceRevoked',
  close: 'expressOff',
  open: 'expressOn',
} as const satisfies Record<SlotChange['kind'], string>

/** What a batch with no calls can be for. */
export const EMPTY_BATCHES = ['cancellation', ...Object.values(OF_SLOT_CHANGE)] as const

export type Purpose = Recorded['kind'] | (typeof EMPTY_BATCHES)[number]

export const PURPOSE_NAMES: Record<Purpose, string> = {
  transfer: 'Payment',
  batch: 'Batch',
  keyChange: 'Key change',
  recoveryChange: 'Change of recovery terms',
  cancellation: 'Cancellation',
  deviceAdded: 'Device added',
  deviceRevoked: 'Device revoked',
  expressOff: 'Express turned off',
  expressOn: 'Express turned on',
}

/** The wallet counts devices from 1, and the chain their slots from 0. */
export function deviceName(slot: number): string {
  return `device ${slot + 1}`
}

/** What an operation does to the account's devices. */
export function describeSlotChange(change: SlotChange): string {
  if (change.kind === 'register') return `Registers a key for ${deviceName(change.slot)}`
  if (change.kind === 'revoke') return `Revokes the key of ${deviceName(change.slot)}`
  return change.kind === 'close' ? 'Revokes every device key, and turns Express off' : 'Turns Express on'
}

export function describeRecovery({ keysHash, delay }: RecoveryTerms): string {
  if (BigInt(keysHash) === 0n) return 'Nobody can recover the account'
  return `Recovery keys can replace the keys after ${Number((delay / 86_400).toFixed(2))} days`
}

/** An operation's kind, except that a batch with no calls is named by what else it does. */
export function purposeOf(operation: Pick<Recorded, 'kind' | 'terms'> & { calls?: readonly unknown[] }): Purpose {
  if (operation.calls?.length !== 0) return operation.kind
  const change = operation.terms?.slotChange
  return change ? OF_SLOT_CHANGE[change.kind] : 'cancellation'
}
