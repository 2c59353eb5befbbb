import { parseEther } from 'viem'
import { larger } from '../../../core/chain/fees.ts'
import { coins } from '../../accounts/notices.ts'
import type { Step } from './context.ts'
import { openFromAccount } from './open-rows.ts'
import { NOTHING, warning, type Findings, type Situation } from './plan.ts'

// An account of version 2 repays the expected fee to whoever pays it, so that the fee address stays topped up.

/** A node proposes the fee, so a false one could have the account sign away far more. Rollups are cheaper by far. */
const CEILING = parseEther('0.02')
const CEILINGS: Record<number, bigint> = { 10: CEILING / 10n, 8453: CEILING / 10n, 42161: CEILING / 10n }

export function repaymentsOf(steps: readonly Step[]): bigint {
  return steps.reduce((sum, { summary }) => sum + (summary.signing?.repayment ?? 0n), 0n)
}

/** What the account can repay without keeping `taken`, or any open payment but the row `except`, from being paid. */
export async function spareAfter(situation: Situation, taken: bigint, except?: string): Promise<bigint> {
  const held = await situation.balanceOf(situation.account.address)
  return larger(held - (await openFromAccount(situation, null, except)) - taken, 0n)
}

export function feeCeiling(chainId: number): bigint {
  return CEILINGS[chainId] ?? CEILING
}

export function checkCeiling({ network }: Situation, repayment: bigint): Findings {
  const ceiling = feeCeiling(network.chainId)
  if (repayment <= ceiling) return NOTHING
  const text = `The fee is above ${coins(network, ceiling)}, which is unusually high for ${network.name}. The figure comes from the node, and the account pays it. If you do not expect it, wait, or choose another node.`
  return warning({ code: 'high-fee', text })
}
