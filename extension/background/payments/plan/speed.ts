import { feesFor, recentTips, SPEEDS, speedsFrom, type FeeChoice, type Speed } from '../../../core/chain/fee-speeds.ts'
import { currentFees, expectedPrice, type Fees } from '../../../core/chain/fees.ts'
import { formatAmount } from '../../../core/input/amount.ts'
import { GWEI_DECIMALS } from '../../../core/input/custom-fee.ts'
import type { Standing } from '../../accounts/standing.ts'
import type { FeeOffer } from '../views.ts'
import type { PaymentsContext } from './context.ts'
import { blocker, NOTHING, warning, type Findings, type Plan, type Situation } from './plan.ts'

// The user's choice of fee becomes the situation's `fees`. Every cost, row and repayment follows from those.

/** A user who tries one speed after another sees them by the same blocks. */
const TIPS_KEPT_MS = 30_000
/** A custom fee that costs this many times as much as Fast is taken for a slip of the finger. */
const SLIP = 3n

export interface Pace {
  readonly choice: FeeChoice
  readonly speeds: Record<Speed, Fees>
}

/** Without a choice the fees are the node's proposal, and nothing more is asked. */
export async function chosenFees(
  wallet: PaymentsContext,
  { client, head, network }: Standing,
  choice?: FeeChoice,
): Promise<{ fees: Fees; pace?: Pace }> {
  if (choice === undefined) return { fees: await currentFees(client, head) }
  const key = `tips ${network.chainId} ${network.rpcUrl}`
  const [normal, tips] = await Promise.all([
    currentFees(client, head),
    // A node without `eth_feeHistory` must not stand in the way of a payment.
    wallet.memo(key, TIPS_KEPT_MS, () => recentTips(client, head).catch(() => null)),
  ])
  const speeds = speedsFrom(normal, head, tips)
  return { fees: feesFor(choice, speeds), pace: { choice, speeds } }
}

const gwei = (price: bigint): string => `${formatAmount(price, GWEI_DECIMALS)} gwei`

export function checkCustomFee({ pace, fees, head }: Situation, { charges }: Plan): Findings {
  const sent = charges[0]?.terms.fees
  if (!pace || typeof pace.choice === 'string' || !sent) return NOTHING
  if (sent.maxPrice > fees.maxPrice || sent.tip > fees.tip) {
    const tip = fees.type === 'legacy' ? '' : `, with a priority fee of ${gwei(sent.tip)}`
    const text = `To take the place of the earlier transaction, the fee must be at least ${gwei(sent.maxPrice)}${tip}.`
    return blocker({ code: 'other', text })
  }
  if (fees.maxPrice < (head.baseFee ?? 0n)) {
    const text = `Your max fee is below the network's base fee of ${gwei(head.baseFee!)}, so no block could take this. Raise it, or come back later.`
    return blocker({ code: 'other', text })
  }
  const [own, slow, fast] = [fees, pace.speeds.slow, pace.speeds.fast].map((it) => expectedPrice(it, head))
  if (own! > SLIP * fast!) {
    const text = `Your fee of ${gwei(own!)} is far above the ${gwei(fast!)} that Fast pays. Check it.`
    return warning({ code: 'high-fee', text })
  }
  const text = 'Your fee is below Slow, so this may wait for a long time. You can speed it up or cancel it later.'
  return own! < slow! ? warning({ code: 'other', text }) : NOTHING
}

/** What the plan would cost at each speed. Its gas, and a rollup's own fees, do not depend on that. */
export function offerOf({ pace, head }: Situation, { charges }: Plan): FeeOffer | undefined {
  if (!pace || charges.length === 0) return undefined
  const costAt = (speed: Speed): bigint =>
    charges.reduce((sum, { cost, feesAt }) => {
      const fees = feesAt?.(pace.speeds[speed], speed) ?? pace.speeds[speed]
      return sum + cost.gas.expected * expectedPrice(fees, head) + cost.l1 + cost.operator
    }, 0n)
  const { maxPrice, tip } = charges[0]!.terms.fees
  const expected = Object.fromEntries(SPEEDS.map((speed) => [speed, costAt(speed)])) as Record<Speed, bigint>
  return { expected, maxPrice, tip, baseFee: head.baseFee }
}
