import type { Client } from 'viem'
import { getFeeHistory } from 'viem/actions'
import { assertCustomFee, type CustomFee } from '../input/custom-fee.ts'
import { InputError } from '../input/errors.ts'
import type { Header } from './blocks.ts'
import { larger, smaller, type Fees } from './fees.ts'

export const SPEEDS = ['slow', 'normal', 'fast'] as const
export type Speed = (typeof SPEEDS)[number]

export type FeeChoice = Speed | CustomFee

/** What the cheap and the dear transactions of recent blocks have tipped, or on a legacy chain have paid. */
export interface RecentTips {
  low: bigint
  high: bigint
}

const BLOCKS = 10
const PERCENTILES = [10, 75]

function median(values: bigint[]): bigint {
  return values.sort((a, b) => Number(a - b))[values.length >> 1]!
}

/** Null if those blocks were empty. */
export async function recentTips(client: Client, head: Header): Promise<RecentTips | null> {
  const request = { blockCount: BLOCKS, blockNumber: head.number, rewardPercentiles: PERCENTILES }
  const { reward = [], gasUsedRatio } = await getFeeHistory(client, request)
  const used = reward.filter((tips, i) => gasUsedRatio[i]! > 0 && tips.length === PERCENTILES.length)
  if (used.length === 0) return null
  return { low: median(used.map(([low]) => low!)), high: median(used.map(([, high]) => high!)) }
}

/**
 * Normal is the node's own proposal. Slow tips less only where blocks have taken less, since many chains have a least
 * tip. Both stay within bounds of Normal, so that a few odd blocks cannot stall a payment or make it dear.
 */
export function speedsFrom(normal: Fees, { baseFee }: Header, tips: RecentTips | null): Record<Speed, Fees> {
  const { type, tip } = normal
  const within = (least: bigint, value: bigint, most: bigint): bigint => larger(least, smaller(value, most))
  const slow = within(tip - tip / 2n, tips?.low ?? tip, tip)
  const fast = within(tip + (tip + 3n) / 4n, tips?.high ?? 0n, 4n * tip)
  // A full block raises the base fee by an eighth. Slow outlasts three in a row, and Fast nine.
  const base = baseFee ?? 0n
  return {
    slow: { type, tip: slow, maxPrice: base + (base + 1n) / 2n + slow },
    normal,
    fast: { type, tip: fast, maxPrice: 3n * base + fast },
  }
}

export function feesFor(choice: FeeChoice, speeds: Record<Speed, Fees>): Fees {
  if (typeof choice === 'string') {
    if (!SPEEDS.includes(choice)) throw new InputError('The speed must be slow, normal or fast.')
    return speeds[choice]
  }
  const { type } = speeds.normal
  const { maxPrice } = choice
  const tip = type === 'legacy' ? maxPrice : choice.tip
  assertCustomFee({ maxPrice, tip })
  return { type, maxPrice, tip }
}
