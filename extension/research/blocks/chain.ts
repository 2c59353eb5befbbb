import { randomExponential, randomGamma, randomPoisson } from 'd3-random'
import type { Random } from '../base/random.ts'
import type { BlockNetwork } from './networks.ts'

// One repetition of the discrete-event simulation. The clock jumps from event to event: a block is found and filled
// from the pool; a node starts to verify it, once it is done with the one before; the node is done.

export type MinedBlock = { foundAtSeconds: number; transactions: number }

/** The time of one verification. */
export type VerifyTime = { mean: number; sd: number }

/**
 * Mines the blocks of one repetition, each transaction heavier by `extraWeight`. A first block is mined and not
 * counted: where blocks have room to spare, it takes the backlog.
 */
export function mineBlocks(network: BlockNetwork, extraWeight: number, random: Random): MinedBlock[] {
  const { blockLimit, blockSeconds, arrivalsPerSecond, leastWeight, meanWeight } = network
  const nextGap = randomExponential.source(random)(1 / blockSeconds)
  const arrivals = randomPoisson.source(random)
  const rest = randomExponential.source(random)(1 / (meanWeight - leastWeight))

  // Transactions are alike until they reach the head of the queue, so the pool is a count and the head's weight.
  let waiting = Math.round(arrivalsPerSecond * blockSeconds * network.backlogIntervals)
  let head: number | undefined
  let clock = 0
  const blocks: MinedBlock[] = []
  for (let height = 0; height <= network.blocksPerRepetition; height++) {
    const gap = nextGap()
    clock += gap
    waiting += arrivals(arrivalsPerSecond * gap)()
    let [room, transactions] = [blockLimit, 0]
    for (; waiting > 0 && leastWeight + extraWeight <= blockLimit; waiting--, head = undefined) {
      head ??= leastWeight + extraWeight + rest()
      // No block could hold it, so nodes drop it.
      if (head > blockLimit) continue
      if (head > room) break
      room -= head
      transactions++
    }
    if (height > 0) blocks.push({ foundAtSeconds: clock, transactions })
  }
  return blocks
}

/**
 * The milliseconds that `count` verifications take. Each is gamma-distributed: never negative, and with exactly the
 * given mean and deviation, which a normal cut off at zero would not have. Their sum is gamma too, so one draw serves.
 */
export function drawVerifyMs({ mean, sd }: VerifyTime, count: number, random: Random): number {
  const shape = count * (mean / sd) ** 2
  return Number.isFinite(shape) && shape > 0 ? randomGamma.source(random)(shape, sd ** 2 / mean)() : count * mean
}

/** One node verifies the blocks in turn. Means per block: the work, and the delay from found to verified. */
export function verifyBlocks(
  blocks: MinedBlock[],
  time: VerifyTime,
  random: Random,
): { verifyMs: number; delayMs: number } {
  let [freeAtMs, work, delay] = [0, 0, 0]
  for (const { foundAtSeconds, transactions } of blocks) {
    const [foundAtMs, ms] = [1000 * foundAtSeconds, drawVerifyMs(time, transactions, random)]
    freeAtMs = Math.max(freeAtMs, foundAtMs) + ms
    work += ms
    delay += freeAtMs - foundAtMs
  }
  return { verifyMs: work / blocks.length, delayMs: delay / blocks.length }
}
