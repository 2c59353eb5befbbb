import type { Intent } from '../views.ts'
import { planAddFunds } from './add-funds.ts'
import { planCatchUp, planRetry } from './again.ts'
import { planRevoke, planSendNft } from './assets.ts'
import { planDevices } from './devices.ts'
import { planFollowUp } from './follow-up.ts'
import { planDeposit, planRefill, planSetUpNetwork } from './funding.ts'
import { planMoveIn } from './move-in.ts'
import { planMove } from './move.ts'
import { planPayMany } from './pay-many.ts'
import { planCalls, planSend, planWithdraw } from './payments.ts'
import type { IntentOf, Plan, Situation } from './plan.ts'
import { planFinishRecovery, planRecoveryTerms, planStartRecovery, planStopRecovery } from './recovery.ts'
import { planRotation } from './rotation.ts'
import { planSubmit } from './submit.ts'

type Planner<Kind extends Intent['kind']> = (situation: Situation, intent: IntentOf<Kind>) => Promise<Plan>

const PLANNERS: { [Kind in Intent['kind']]: Planner<Kind> } = {
  send: planSend,
  withdraw: planWithdraw,
  payMany: planPayMany,
  sendNft: planSendNft,
  revoke: planRevoke,
  calls: planCalls,
  addFunds: planAddFunds,
  deposit: planDeposit,
  refill: planRefill,
  moveIn: planMoveIn,
  setUpNetwork: planSetUpNetwork,
  rotate: planRotation,
  move: planMove,
  devices: planDevices,
  recoveryTerms: planRecoveryTerms,
  startRecovery: planStartRecovery,
  finishRecovery: planFinishRecovery,
  stopRecovery: planStopRecovery,
  submit: planSubmit,
  speedUp: planFollowUp,
  cancel: planFollowUp,
  resend: planFollowUp,
  retry: planRetry,
  catchUp: planCatchUp,
}

export function planIntent(situation: Situation, intent: Intent): Promise<Plan> {
  return (PLANNERS[intent.kind] as Planner<Intent['kind']>)(situation, intent)
}
