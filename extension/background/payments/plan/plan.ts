import type { Address } from 'viem'
import type { Speed } from '../../../core/chain/fee-speeds.ts'
import type { Fees } from '../../../core/chain/fees.ts'
import type { KeyChoice } from '../../../core/protocol/choice.ts'
import type { Cost, Market } from '../../accounts/costs.ts'
import type { Standing } from '../../accounts/standing.ts'
import type { Notice } from '../../accounts/views.ts'
import type { Terms } from '../outbox/entry.ts'
import type { Funding, Intent, Summary } from '../views.ts'
import type { FollowUpWork, NewWork, PaymentsContext, RetryWork } from './context.ts'
import type { Route } from './route.ts'
import type { Pace } from './speed.ts'

// A planner reads a situation and an intent, and returns a plan. It changes neither, and it signs nothing.

export type IntentOf<Kind extends Intent['kind']> = Readonly<Intent & { kind: Kind }>

/** The account and the network at one block, and the route that the user picked. */
export interface Situation extends Readonly<Standing & Market> {
  readonly wallet: PaymentsContext
  /** The account's fee address under the keys in force. */
  readonly feeAddress: Address
  readonly route: Route
  /** How `fees` were chosen, if the user had a choice. */
  readonly pace?: Pace
}

/** What a check has found. A plan with a blocker cannot be confirmed. */
export interface Findings {
  readonly warnings: readonly Notice[]
  readonly blockers: readonly Notice[]
}

/** What one transaction takes from its payer: the fee, and the ETH that it sends. */
export interface Charge {
  readonly terms: Terms
  readonly cost: Cost
  readonly value: bigint
  /** What it would carry at another speed, if it must outbid or repeat an earlier transaction. */
  readonly feesAt?: (fees: Fees, speed: Speed) => Fees
}

interface Charged extends Findings {
  readonly charges: readonly Charge[]
}

export interface StepsPlan extends Charged, NewWork {
  readonly funding?: Funding
}

export interface RetryPlan extends Charged, RetryWork {}

export interface FollowUpPlan extends Charged, FollowUpWork {
  readonly summary: Summary
  /** What guards the operation that takes the route. Null if the transaction is bound to its earlier sender. */
  readonly routed: KeyChoice | null
}

/** What one intent comes to. */
export type Plan = StepsPlan | RetryPlan | FollowUpPlan

export const NOTHING: StepsPlan = { kind: 'steps', steps: [], charges: [], warnings: [], blockers: [] }

export function warning(notice: Notice): Findings {
  return { warnings: [notice], blockers: [] }
}

export function blocker(notice: Notice): Findings {
  return { warnings: [], blockers: [notice] }
}

export function willFail(reason: string, which = 'This'): Findings {
  return blocker({ code: 'will-fail', text: `${which} would fail: ${reason}. Nothing was signed.` })
}

/** Several steps can meet the same queue, throttle or high fee, which a review tells once. */
function isToldBy(earlier: Notice, { code, text }: Notice): boolean {
  return (
    earlier.code === code &&
    (code === 'throttled' || code === 'high-fee' || code === 'recovery' || (code === 'queued' && earlier.text === text))
  )
}

/** The steps, charges and notices of all parts, in the order given. */
export function join(...parts: readonly (Findings | StepsPlan)[]): StepsPlan {
  const plans = parts.filter((part) => 'steps' in part)
  const warnings = parts.flatMap((part) => part.warnings)
  return {
    kind: 'steps',
    steps: plans.flatMap((plan) => plan.steps),
    charges: plans.flatMap((plan) => plan.charges),
    warnings: warnings.filter((notice, i) => !warnings.slice(0, i).some((earlier) => isToldBy(earlier, notice))),
    blockers: parts.flatMap((part) => part.blockers),
  }
}

/** With missing contracts or wrong decimals, whatever else was found may be a mere consequence. */
const ROOT_CAUSES: readonly Notice['code'][] = ['contracts', 'contracts-impossible', 'decimals']

/** The one blocker that a review shows: a root cause if there is any, and otherwise the first that was found. */
export function shownBlocker({ blockers }: Findings): Notice | null {
  return blockers.findLast(({ code }) => ROOT_CAUSES.includes(code)) ?? blockers[0] ?? null
}

export function warnsOf({ warnings }: Findings, code: Notice['code']): boolean {
  return warnings.some((notice) => notice.code === code)
}

/** The most that a plan takes from an address. */
export function chargedTo({ charges }: Plan, address: Address): bigint {
  return charges.reduce((sum, { terms, value }) => (terms.payer === address ? sum + terms.maximum + value : sum), 0n)
}
