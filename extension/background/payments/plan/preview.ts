import { TwofoldError } from '../../../core/base/errors.ts'
import { kindOf } from '../../../core/chain/stand-in.ts'
import { feeAddressOf, findAccount, firstKeys, showsAddress } from '../../accounts/accounts.ts'
import { transferCost, type Cost } from '../../accounts/costs.ts'
import { coins, feeShortfall, unsaved } from '../../accounts/notices.ts'
import { standingOf } from '../../accounts/standing.ts'
import { noteGenesis } from '../outbox/moment.ts'
import type { FeeChoice, Intent, Preview } from '../views.ts'
import type { PaymentsContext, Work } from './context.ts'
import { checkName, withName, type PaidName } from './named-payee.ts'
import { openFromPayer, warnIfOverdrawn } from './open-rows.ts'
import { blocker, chargedTo, join, shownBlocker, warnsOf, type Findings, type Plan, type Situation } from './plan.ts'
import { planIntent } from './planners.ts'
import { withRepeats } from './repeats.ts'
import { anyoneMaySubmit, routeOf, type RouteChoice } from './route.ts'
import { checkCustomFee, chosenFees, offerOf } from './speed.ts'

/** Fees and balances move, so an older review has to be made again. */
export const PREVIEW_LIFE_MS = 30 * 60_000
const PREVIEWS_KEPT = 12

export interface PreviewRequest {
  accountId: string
  intent: Intent
  payer?: RouteChoice
  /** By default the node's proposal, which is what `normal` means too. */
  speed?: FeeChoice
  /** By default the chosen network's. */
  chainId?: number
  /** The site that asks. */
  origin?: string
}

/** Whether each payer has what the plan takes from it. */
async function checkFunds(situation: Situation, plan: Plan): Promise<Findings> {
  const { network, feeAddress } = situation
  const found: Findings[] = []
  for (const payer of new Set(plan.charges.map(({ terms }) => terms.payer))) {
    const [total, balance] = [chargedTo(plan, payer), await situation.balanceOf(payer)]
    // A follow-up or a retry takes the place of an open row, so that row would count twice.
    const replaced = plan.kind === 'retry' ? plan.replaces : undefined
    const open = plan.kind === 'followUp' ? 0n : await openFromPayer(situation, payer, replaced)
    const holder = payer === feeAddress ? 'The fee address' : payer
    found.push(warnIfOverdrawn(situation, holder, null, { balance, open, total }))
    const missing = total - balance
    if (missing <= 0n) continue
    const text = `${payer} needs ${coins(network, missing)} more for this and its fee.`
    found.push(blocker(payer === feeAddress ? feeShortfall(network, payer, missing) : { code: 'fee', text, payer }))
  }
  return join(...found)
}

/** The intent's plan, after the checks that every kind of payment gets. */
async function checkedPlan(situation: Situation, intent: Intent): Promise<{ plan: Plan; paidName?: PaidName }> {
  const { found, paid } = await checkName(situation, intent)
  const planned = await planIntent(situation, intent)
  const ofFee = checkCustomFee(situation, planned)
  const { warnings, blockers } = join(found, ofFee, planned, await checkFunds(situation, planned))
  const plan = { ...planned, warnings, blockers }
  if (plan.kind === 'followUp') return { plan }
  return { plan: await withRepeats(situation, { ...plan, steps: withName(plan.steps, paid) }), paidName: paid }
}

function workOf(plan: Plan): Work {
  if (plan.kind === 'followUp') return { kind: 'followUp', followUp: plan.followUp }
  if (plan.kind === 'retry') return { kind: 'retry', steps: plan.steps, replaces: plan.replaces }
  return { kind: 'steps', steps: plan.steps }
}

/** Whether the user may pick another route. A plain transaction has none. */
function offersRoutes(plan: Plan): boolean {
  const choices = plan.kind === 'followUp' ? [plan.routed] : plan.steps.map(({ summary }) => summary.choice)
  return choices.some((choice) => choice && anyoneMaySubmit(choice))
}

function feeOf({ charges }: Plan): Preview['fee'] {
  if (charges.length === 0) return null
  const { payer, fees } = charges[0]!.terms
  const sum = (part: (cost: Cost) => bigint): bigint => charges.reduce((total, { cost }) => total + part(cost), 0n)
  return {
    payer,
    otherPayers: [...new Set(charges.map(({ terms }) => terms.payer))].slice(1),
    gas: sum(({ gas }) => gas.expected),
    expected: sum(({ expected }) => expected),
    maximum: sum(({ maximum }) => maximum),
    l1: sum(({ l1 }) => l1),
    operator: sum(({ operator }) => operator),
    type: fees.type,
  }
}

async function laterFeeOf(situation: Situation, plan: Plan): Promise<Preview['laterFee']> {
  const steps = plan.kind === 'followUp' ? [] : plan.steps
  const registers = steps.find(
    ({ request }) => request.type === 'operation' && request.signing?.slotChange?.kind === 'register',
  )
  if (!registers) return undefined
  const { gas, expected } = await transferCost(
    { ...situation, fees: situation.pace?.speeds.normal ?? situation.fees },
    situation.account.version,
    kindOf(situation.inForce!.keys),
    'express',
  )
  return { gas: gas.expected, expected }
}

/** Works out what an intent would do and cost. Nothing is signed, and a preview with a blocker cannot be confirmed. */
export async function preview(wallet: PaymentsContext, request: PreviewRequest): Promise<Preview> {
  const { accountId, intent, payer, origin = null } = request
  const account = findAccount(await wallet.vault.read(), accountId)
  if (!showsAddress(account)) throw new TwofoldError(unsaved(account).text)
  const standing = await standingOf(wallet, accountId, request.chainId)
  const { chainId, name } = standing.network
  const [{ fees, pace }, genesis] = await Promise.all([
    chosenFees(wallet, standing, request.speed),
    noteGenesis(wallet, standing),
  ])
  const feeAddress = feeAddressOf(standing.inForce ?? firstKeys(standing.account))
  const situation = { ...standing, fees, pace, wallet, feeAddress, route: routeOf(payer) }
  const { plan, paidName } = await checkedPlan(situation, intent)

  const id = crypto.randomUUID()
  if (plan.blockers.length === 0) {
    const stored = {
      ...workOf(plan),
      id,
      createdAt: wallet.now(),
      accountId,
      chainId,
      genesis,
      origin,
      highFee: warnsOf(plan, 'high-fee'),
      paidName,
      confirmed: false,
    }
    await wallet.previews.update((all) => [...all, stored].slice(-PREVIEWS_KEPT))
  }
  return {
    id,
    network: { chainId, name },
    steps: plan.kind === 'followUp' ? [plan.summary] : plan.steps.map(({ summary }) => summary),
    fee: feeOf(plan),
    offer: offerOf(situation, plan),
    laterFee: await laterFeeOf(situation, plan),
    funding: plan.kind === 'steps' ? plan.funding : undefined,
    anyoneMaySubmit: offersRoutes(plan),
    warnings: [...plan.warnings],
    blocker: shownBlocker(plan),
  }
}
