import { summarize } from '../base/statistics.ts'
import type { Contender } from '../schemes/contender.ts'
import type { Timing } from './timer.ts'

/** Times are in milliseconds per call. Sizes are means over the timed signatures, since Falcon's vary. */
export type Measurement = {
  keygen?: Timing
  sign?: Timing
  verify: Timing
  publicKeyBytes: number
  signatureBytes: number
  /** The raw signatures, without a hybrid's TLV envelope, and how many of their bytes are zero. */
  calldata: { bytes: number; zeros: number }
}

export type RowLabel = Pick<Contender, 'id' | 'algorithm' | 'family' | 'implementation' | 'level'>
export type MeasuredRow = RowLabel & { status: 'ok' } & Measurement
export type FailedRow = RowLabel & { status: 'failed'; error: string }
export type BenchmarkRow = MeasuredRow | FailedRow

export function isMeasured(row: BenchmarkRow): row is MeasuredRow {
  return row.status === 'ok'
}

/**
 * Whether the machine was busy with something else. Verifying takes the same time each call, so a mean well above
 * the median shows interruptions. They hit long calls more often than short ones, and so inflate speed-ups.
 */
export function looksDisturbed(rows: readonly BenchmarkRow[]): boolean {
  const skews = rows.filter(isMeasured).map(({ verify }) => verify.mean / verify.median)
  return skews.length > 0 && summarize(skews).median > 1.3
}
