import { isMeasured, type BenchmarkRow, type MeasuredRow } from '../measure/row.ts'
import type { Publication, PublishedRow } from '../published/types.ts'

export type Statistic = 'median' | 'mean'

/** A figure of the rows that were measured. */
export function ofMeasured<T>(figure: (row: MeasuredRow) => T): (row: BenchmarkRow) => T | undefined {
  return (row) => (isMeasured(row) ? figure(row) : undefined)
}

/** Signing plus verifying. */
export function roundTrip({ sign, verify }: MeasuredRow, statistic: Statistic): number | undefined {
  return sign && sign[statistic] + verify[statistic]
}

/** No paper has a counterpart to the rows that time no key generation: the prepared key and the wallet's check. */
export function publishedRow(row: BenchmarkRow, publication: Publication): PublishedRow | undefined {
  return isMeasured(row) && row.keygen && Object.hasOwn(publication.rows, row.algorithm)
    ? publication.rows[row.algorithm]
    : undefined
}

export function citation({ authors, place, hardware }: Publication): string {
  return `${authors}, ${place} (${hardware})`
}
