import { needsBackup } from '../../accounts/accounts.ts'
import { newerKeys } from '../../accounts/next-keys.ts'
import { BACKUP_FIRST, coins } from '../../accounts/notices.ts'
import { pendingRecovery } from '../../accounts/recovery-status.ts'
import type { Notice } from '../../accounts/views.ts'
import { requireKeys } from './operation-step.ts'
import { NOTHING, warning, type Findings, type Situation, type StepsPlan } from './plan.ts'
import { feeCeiling } from './repayment.ts'

// The checks that Add funds and Move in share.

/** Why funds that go into the account here might be lost, although it can send. */
export function riskToFunds(situation: Situation): Notice | null {
  const { account, network } = situation
  if (needsBackup(account)) return BACKUP_FIRST
  if (newerKeys(account, requireKeys(situation))) {
    const text = `On ${network.name} this account is still ruled by keys that you have replaced elsewhere. Rotate here too before you add funds.`
    return { code: 'old-keys', text }
  }
  if (pendingRecovery(situation)?.isOwn !== false) return null
  const text = "Someone is using this account's recovery sheet, and may get what you add. Stop the recovery first."
  return { code: 'recovery', text }
}

/** The node proposes the fees. It cannot choose how many steps there are, so each is held against the ceiling. */
export function checkFees({ network }: Situation, { charges }: StepsPlan): Findings {
  const ceiling = feeCeiling(network.chainId)
  if (charges.every(({ cost }) => cost.expected <= ceiling)) return NOTHING
  const text = `One transaction would cost more than ${coins(network, ceiling)}, which is unusually high for ${network.name}. The figure comes from the node. If you do not expect it, wait, or choose another node.`
  return warning({ code: 'high-fee', text })
}
