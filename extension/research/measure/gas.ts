import type { Measurement } from './row.ts'

type Calldata = Measurement['calldata']

/** Raihan and Rahmatulloh's "Est. Gas": 24,800, plus 4 a zero byte and 16 any other. No transaction costs this. */
export function paperGas({ bytes, zeros }: Calldata): number {
  return Math.round(24_800 + 4 * zeros + 16 * (bytes - zeros))
}

/** The least that a transaction carrying these bytes can cost under EIP-7623: 21,000, plus 10 and 40 a byte. */
export function calldataFloorGas({ bytes, zeros }: Calldata): number {
  return Math.round(21_000 + 10 * zeros + 40 * (bytes - zeros))
}
