import type { BlockPlan, BlockResult } from '../../blocks/simulate.ts'
import { TABLE_5 } from '../../blocks/table5.ts'
import type { Column } from '../../ui/table.ts'

export const distinct = (names: string[]): string[] => [...new Set(names)]

/** The schemes that have results so far, in the plan's order. */
export function schemeNames(plan: BlockPlan, rows: BlockResult[]): string[] {
  return distinct(plan.schemes.map(({ scheme }) => scheme)).filter((name) => rows.some(({ scheme }) => scheme === name))
}

/** Table 5's figure for a result, which only the paper's own devices have, and how far the result is from it. */
export function againstPaper(row: BlockResult): { mean: number; sd: number; difference: number } | undefined {
  const published = TABLE_5[row.network]?.[row.scheme]?.[row.device]
  return published && { ...published, difference: row.blockMs.mean / published.mean - 1 }
}

/** Two decimals, as the paper prints them. */
export function meanAndSd({ mean, sd }: { mean: number; sd: number }): string {
  return [mean, sd]
    .map((ms) => ms.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 }))
    .join(' ± ')
}

export const csvColumns: Column<BlockResult>[] = [
  { label: 'Network', value: (row) => row.network },
  { label: 'Device', value: (row) => row.device },
  { label: 'Scheme', value: (row) => row.scheme },
  { label: 'Verify mean (ms)', value: (row) => row.verify.mean },
  { label: 'Verify SD (ms)', value: (row) => row.verify.sd },
  { label: 'Signature (bytes)', value: (row) => row.signatureBytes },
  { label: 'Public key (bytes)', value: (row) => row.publicKeyBytes },
  { label: 'Block mean (ms)', value: (row) => row.blockMs.mean },
  { label: 'Block SD (ms)', value: (row) => row.blockMs.sd },
  { label: 'Found to verified (ms)', value: (row) => row.delayMs },
  { label: 'Transactions per block', value: (row) => row.transactionsPerBlock.mean },
  { label: 'Transactions per second', value: (row) => row.transactionsPerSecond },
  { label: 'Limited by', value: (row) => row.limitedBy },
]
