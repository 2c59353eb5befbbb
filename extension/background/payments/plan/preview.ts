import type { Address } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { currentFees } from '../../../core/chain/fees.ts'
import { findAccount, firstKeys, showsAddress } from '../../accounts/accounts.ts'
import { BACKUP_FIRST, coins, feeShortfall } from '../../accounts/notices.ts'
import { standingOf } from '../../accounts/standing.ts'
import type { FollowUp } from '../outbox/follow-up.ts'
import { noteGenesis } from '../outbox/moment.ts'
import type { Intent, Preview } from '../views.ts'
import { planCatchUp, planRetry } from './again.ts'
import { planRevoke, planSendNft } from './assets.ts'
import type { PaymentsContext } from './context.ts'
import { planFollowUp } from './follow-up.ts'
import { planDeposit, planMoveIn, planRefill, planSetUpNetwork } from './funding.ts'
import { openFromPayer, warnIfOverdrawn } from './open-rows.ts'
import { planPayMany } from './pay-many.ts'
import { planCalls, planSend, planWithdraw } from './payments.ts'
import { chargedTo, type IntentOf, type Plan } from './plan.ts'
import { warnOfRepeats } from './repeats.ts'
import { planRotation } from './rotation.ts'
import { planSubmit } from './signed.ts'

/** Fees and balances move, so an older review has to be made again. */
export const PREVIEW_LIFE_MS = 30 * 60_000
const PREVIEWS_KEPT = 12

export interface PreviewRequest {
  accountId: string
  intent: Intent
  payer?: Address | 'export'
  /** By default the chosen network's. */
  chainId?: number
  /** The site that asks. */
  origin?: string
}

const followUp = (plan: Plan, { kind, entryId }: IntentOf<FollowUp['kind']>): Promise<void> =>
  planFollowUp(plan, kind, entryId)

const PLANNERS: { [Kind in Intent['kind']]: (plan: Plan, intent: IntentOf<Kind>) => Promise<void> } = {
  send: planSend,
  withdraw: planWithdraw,
  payMany: planPayMany,
  sendNft: planSendNft,
  revoke: planRevoke,
  calls: planCalls,
  deposit: planDeposit,
  refill: planRefill,
  moveIn: planMoveIn,
  setUpNetwork: planSetUpNetwork,
  rotate: planRotation,
  async submit(plan, intent) {
    const ownEntry = await planSubmit(plan, intent)
    if (ownEntry) await planFollowUp(plan, 'resend', ownEntry)
  },
  speedUp: followUp,
  cancel: followUp,
  resend: followUp,
  retry: planRetry,
  catchUp: planCatchUp,
}

async function checkFunds(plan: Plan): Promise<void> {
  for (const payer of new Set(plan.charges.map((charge) => charge.payer))) {
    const [total, balance] = [chargedTo(plan, payer), await plan.balanceOf(payer)]
    // A follow-up takes the place of an open row, so that row would count twice.
    const open = plan.followUp ? 0n : await openFromPayer(plan, payer)
    warnIfOverdrawn(plan, payer === plan.feeAddress ? 'The fee address' : payer, null, { balance, open, total })
    const missing = total - balance
    if (missing <= 0n) continue
    const text = `${payer} needs ${coins(plan.network, missing)} more for this and its fee.`
    plan.blockers.push(
      payer === plan.feeAddress ? feeShortfall(plan.network, payer, missing) : { code: 'fee', text, payer },
    )
  }
}

function feeOf({ charges, fees }: Plan): Preview['fee'] {
  if (charges.length === 0) return null
  const sum = (part: (cost: Plan['charges'][number]['cost']) => bigint): bigint =>
    charges.reduce((total, { cost }) => total + part(cost), 0n)
  return {
    payer: charges[0]!.payer,
    otherPayers: [...new Set(charges.map(({ payer }) => payer))].slice(1),
    gas: sum(({ gas }) => gas.expected),
    expected: sum(({ expected }) => expected),
    maximum: sum(({ maximum }) => maximum),
    l1: sum(({ l1 }) => l1),
    operator: sum(({ operator }) => operator),
    type: fees.type,
  }
}

/** Works out what an intent would do and cost. Nothing is signed, and a preview with a blocker cannot be confirmed. */
export async function preview(wallet: PaymentsContext, request: PreviewRequest): Promise<Preview> {
  const { accountId, intent, payer, origin = null } = request
  if (!showsAddress(findAccount(await wallet.vault.read(), accountId))) throw new TwofoldError(BACKUP_FIRST.text)
  const standing = await standingOf(wallet, accountId, request.chainId)
  const { chainId, name } = standing.network
  const [fees, genesis] = await Promise.all([
    currentFees(standing.client, standing.head),
    noteGenesis(wallet, standing),
  ])
  const plan: Plan = {
    ...standing,
    fees,
    wallet,
    feeAddress: (standing.inForce ?? firstKeys(standing.account)).keys.owner,
    payer,
    steps: [],
    charges: [],
    followUp: null,
    replaces: null,
    anyoneMaySubmit: false,
    warnings: [],
    blockers: [],
  }
  await (PLANNERS[intent.kind] as (plan: Plan, intent: Intent) => Promise<void>)(plan, intent)
  await checkFunds(plan)
  await warnOfRepeats(plan)

  const { steps, followUp, replaces, anyoneMaySubmit, warnings, blockers } = plan
  const id = crypto.randomUUID()
  if (blockers.length === 0) {
    const stored = {
      id,
      createdAt: wallet.now(),
      accountId,
      chainId,
      genesis,
      origin,
      steps,
      followUp,
      replaces,
      confirmed: false,
    }
    await wallet.previews.update((all) => [...all, stored].slice(-PREVIEWS_KEPT))
  }
  return {
    ...{ id, network: { chainId, name }, fee: feeOf(plan), anyoneMaySubmit, warnings },
    steps: followUp ? [followUp.summary] : steps.map(({ summary }) => summary),
    blocker: blockers[0] ?? null,
  }
}
