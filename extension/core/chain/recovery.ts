import type { Address } from 'viem'
import type { OutsideOwner } from '../protocol/outside-owner.ts'
import { OUTSIDE_OWNER_VIEW, RECOVERY_VIEW, type RecoveryState } from '../protocol/v2-recovery.ts'
import { reading, view, type Question } from './probe.ts'

/** Of a version 2 account. Null if it has not been created. */
export function recoveryState(account: Address): Question<RecoveryState | null> {
  const { data, words, decode } = RECOVERY_VIEW
  return reading(view(account, data, words), (answer) => answer && decode(answer))
}

/** The owner in force of a version 2 account, if it is in no vault. */
export function outsideOwner(account: Address): Question<OutsideOwner | null> {
  const { data, words, decode } = OUTSIDE_OWNER_VIEW
  return reading(view(account, data, words), (answer) => answer && decode(answer))
}
