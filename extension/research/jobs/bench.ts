import type { Report } from '../base/job.ts'
import { estimateSeconds } from '../measure/estimate.ts'
import { measureSchemes } from '../measure/measure.ts'
import type { Plan } from '../measure/plan.ts'
import type { BenchmarkRow } from '../measure/row.ts'

type Seconds = Record<string, number>

export const benchJobs = {
  estimate: (plan: Plan, report: Report): Promise<Seconds> => estimateSeconds(plan, report),
  measure: (
    { expected, ...plan }: Plan & { expected?: Seconds },
    report: Report<BenchmarkRow>,
  ): Promise<BenchmarkRow[]> => measureSchemes(plan, report, { expected }),
}
