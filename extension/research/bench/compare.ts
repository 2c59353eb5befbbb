import { isMeasured } from '../measure/row.ts'
import type { Run } from '../run-file.ts'
import { OPERATIONS, type Operation } from '../schemes/contender.ts'
import type { Column } from '../ui/table.ts'
import { times } from './columns.ts'
import { chartName } from './names.ts'

export type Compared = { name: string; operation: Operation; ms: number; otherMs: number }

/** Each operation that both runs have timed. */
export function compareRuns(run: Run, other: Run): Compared[] {
  const others = new Map(other.rows.filter(isMeasured).map((row) => [row.id, row]))
  return run.rows.filter(isMeasured).flatMap((row) =>
    OPERATIONS.flatMap((operation) => {
      const [ms, otherMs] = [row, others.get(row.id)].map((it) => it?.[operation]?.midmean)
      return ms && otherMs ? { name: chartName(row), operation, ms, otherMs } : []
    }),
  )
}

export const comparisonColumns: Column<Compared>[] = [
  { label: 'Algorithm', value: (row) => row.name },
  { label: 'Operation', value: (row) => row.operation },
  { label: 'This run (ms)', value: (row) => row.ms },
  { label: 'The other (ms)', value: (row) => row.otherMs },
  { label: 'Speed-up', value: (row) => row.otherMs / row.ms, text: (row) => times(row.otherMs / row.ms) },
]
