import type { Report } from '../research/job.ts'
import { estimateSeconds } from '../research/measure/estimate.ts'
import { measureSchemes } from '../research/measure/measure.ts'
import type { Plan } from '../research/measure/plan.ts'
import type { BenchmarkRow } from '../research/measure/row.ts'

type Seconds = Record<string, number>

export const benchJobs = {
  estimate: (plan: Plan, report: Report): Promise<Seconds> => estimateSeconds(plan, report),
  measure: (
    { expected, ...plan }: Plan & { expected?: Seconds },
    report: Report<BenchmarkRow>,
  ): Promise<BenchmarkRow[]> => measureSchemes(plan, report, { expected }),
}
