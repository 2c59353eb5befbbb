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

/** An operation's kind, except that a batch with no calls is named by what else it does. */
export function purposeOf(operation: Pick<Recorded, 'kind' | 'terms'> & { calls?: readonly unknown[] }): Purpose {
  if (operation.calls?.length !== 0) return operation.kind
  const change = operation.terms?.slotChange
  return change ? OF_SLOT_CHANGE[change.kind] : 'cancellation'
}
