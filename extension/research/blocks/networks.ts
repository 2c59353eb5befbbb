import { ParameterError, requireInteger, requireNumber } from '../base/parameters.ts'

/** A chain as the simulation sees it. The weight of a transaction is in `unit`: bytes or gas. */
export type BlockNetwork = {
  name: string
  unit: 'bytes' | 'gas'
  blockLimit: number
  /** The mean. The gaps are exponential, as under proof of work. */
  blockSeconds: number
  arrivalsPerSecond: number
  /** The pool starts with the arrivals of this many block intervals. */
  backlogIntervals: number
  /** A transaction weighs the least weight plus an exponential rest. */
  leastWeight: number
  meanWeight: number
  /** The bytes of today's signature and key within that weight, which another scheme's would replace. */
  replacedBytes: number
  weightPerByte: number
  blocksPerRepetition: number
}

/**
 * A calibration, since the paper gives no settings. Limits, intervals and arrival rates are BlockSim's defaults. The
 * mean weights are fitted to the 1,730 and 130.5 transactions a block that Table 5 divided by Table 4 implies, and the
 * blocks per repetition to Table 5's spread. The backlog keeps the blocks full, as that small spread implies.
 */
export const calibratedNetworks = {
  Bitcoin: {
    name: 'Bitcoin',
    unit: 'bytes',
    blockLimit: 1_000_000,
    blockSeconds: 600,
    arrivalsPerSecond: 10,
    backlogIntervals: 3,
    leastWeight: 192,
    meanWeight: 577.7,
    replacedBytes: 105,
    weightPerByte: 1,
    blocksPerRepetition: 1,
  },
  Ethereum: {
    name: 'Ethereum',
    unit: 'gas',
    blockLimit: 8_000_000,
    blockSeconds: 12.42,
    arrivalsPerSecond: 20,
    backlogIntervals: 3,
    leastWeight: 21_000,
    meanWeight: 61_000,
    replacedBytes: 65,
    weightPerByte: 16,
    blocksPerRepetition: 7,
  },
} satisfies Record<string, BlockNetwork>

export function checkNetwork(network: BlockNetwork): void {
  const { name, unit, blockLimit, leastWeight, meanWeight, replacedBytes, weightPerByte } = network
  requireNumber(`${name}: the block limit in ${unit}`, blockLimit, 1, 1e12)
  requireNumber(`${name}: the block interval in seconds`, network.blockSeconds, 0.001, 86_400)
  requireNumber(`${name}: arrivals per second`, network.arrivalsPerSecond, 0.001, 1_000_000)
  requireNumber(`${name}: the backlog in block intervals`, network.backlogIntervals, 0, 100)
  requireNumber(`${name}: the smallest transaction in ${unit}`, leastWeight, 1, blockLimit)
  requireNumber(`${name}: the mean transaction in ${unit}`, meanWeight, leastWeight, blockLimit)
  requireNumber(`${name}: ${unit} per byte`, weightPerByte, 0, 1_000_000)
  requireInteger(`${name}: today’s signature and key in bytes`, replacedBytes, 0, 1_000_000)
  if (replacedBytes * weightPerByte >= leastWeight) {
    throw new ParameterError(
      `${name}: today’s signature and key take ${replacedBytes * weightPerByte} ${unit}, so the smallest transaction must be larger than that.`,
    )
  }
  requireInteger(`${name}: blocks per repetition`, network.blocksPerRepetition, 1, 10_000)
}
