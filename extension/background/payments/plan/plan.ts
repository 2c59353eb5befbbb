import type { Address } from 'viem'
import type { Payload } from '../../../core/chain/transactions.ts'
import type { Cost, Market } from '../../accounts/costs.ts'
import type { Standing } from '../../accounts/standing.ts'
import type { Notice } from '../../accounts/views.ts'
import type { Terms } from '../outbox/entry.ts'
import type { FollowUp } from '../outbox/follow-up.ts'
import type { Intent, Summary } from '../views.ts'
import type { PaymentsContext, Step } from './context.ts'

export type IntentOf<Kind extends Intent['kind']> = Intent & { kind: Kind }

/** What one intent comes to. The planners add to it; nothing is signed. */
export interface Plan extends Standing, Market {
  wallet: PaymentsContext
  /** The account's fee address under the keys in force. */
  feeAddress: Address
  /** What the user picked, if anything. */
  payer: Address | 'export' | undefined
  steps: Step[]
  /** What each transaction takes from its payer: the fee, and the ETH that it sends. */
  charges: { payer: Address; cost: Cost; value: bigint }[]
  followUp: (FollowUp & { summary: Summary }) | null
  /** The row that is being tried again. */
  replaces: string | null
  anyoneMaySubmit: boolean
  /** What notices call the calls of the operation being added, if their positions say too little. */
  callNames?: string[]
  warnings: Notice[]
  /** The first one is shown. */
  blockers: Notice[]
}

export function termsOf({ fees }: Market, payer: Address, { gas, maximum }: Cost): Terms {
  return { payer, gas: gas.limit, fees, maximum }
}

export function addPlainStep(plan: Plan, summary: Summary, payload: Payload, cost: Cost, nonce?: number): void {
  plan.steps.push({ summary, request: { type: 'plain', payload, nonce }, terms: termsOf(plan, summary.from, cost) })
  plan.charges.push({ payer: summary.from, cost, value: payload.value })
}

/** The most that the steps so far take from an address. */
export function chargedTo({ charges }: Plan, address: Address): bigint {
  return charges.reduce((sum, { payer, cost, value }) => (payer === address ? sum + cost.maximum + value : sum), 0n)
}

export function willFail(reason: string, which = 'This'): Notice {
  return { code: 'will-fail', text: `${which} would fail: ${reason}. Nothing was signed.` }
}
