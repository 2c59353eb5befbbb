import type { AccountView, NetworkRule, Rule, SecurityFacts } from '../../../../background/api/views.ts'
import { DAY_SECONDS } from '../../../../core/protocol/recovery-delay.ts'
import { counted } from '../../../ui/format.ts'

/** All that the findings follow from. */
export interface Situation extends SecurityFacts {
  account: Pick<AccountView, 'version' | 'card' | 'needsBackup' | 'phrase'>
  /** How many are open on the current network, as far as is known. */
  allowances: number
}

export const OWNERS = { passkey: 'passkey', hardware: 'hardware wallet' }

export const delayOf = ({ delay }: NonNullable<Rule['sheet']>): string =>
  counted(Math.round(delay / DAY_SECONDS), 'day')

/** The current network first. */
export const networksOf = ({ here, others }: Situation): NetworkRule[] => [here, ...others]

/** Whether the address's own sheet still counts under this rule, though another network has replaced or removed it. */
export function hasOlderSheet({ sheet }: Rule, situation: Situation): boolean {
  const first = situation.first.sheet?.keysHash
  return !!first && sheet?.keysHash === first && networksOf(situation).some((it) => it.sheet?.keysHash !== first)
}
