import { silent, type Report } from '../base/job.ts'
import { CONTENDERS } from '../schemes/catalogue.ts'
import { OPERATIONS } from '../schemes/contender.ts'
import { measureSchemes, type MeasureOptions } from './measure.ts'
import { resolvePlan, type Plan } from './plan.ts'
import { isMeasured } from './row.ts'

const TRIAL_SECONDS = 0.1
const TRIAL_RUNS = 100
/** Signing is what takes the time with the one scheme whose keys are too slow to try: RSA. A rough allowance. */
const UNTRIED_RUN_SECONDS = 0.5

/** The seconds that each row of a plan will take here, from a brief trial of each. A row that fails takes none. */
export async function estimateSeconds(
  plan: Plan,
  report: Report = silent,
  options: MeasureOptions = {},
): Promise<Record<string, number>> {
  const chosen = resolvePlan(plan, options.contenders ?? CONTENDERS)
  const schemes = chosen.filter(({ keygenSeconds }) => !keygenSeconds).map(({ id }) => id)
  const trial = {
    ...plan,
    schemes,
    warmups: 0,
    runs: Math.min(plan.runs, TRIAL_RUNS),
    maxSecondsPerScheme: TRIAL_SECONDS,
  }
  const progress = { ...silent, progress: report.progress }
  const rows = schemes.length > 0 ? await measureSchemes(trial, progress, options) : []
  const whole = (runSeconds: number) =>
    Math.min(runSeconds * (plan.warmups + plan.runs), plan.maxSecondsPerScheme ?? Infinity)

  return Object.fromEntries(
    chosen.map(({ id, keygenSeconds }) => {
      if (keygenSeconds) return [id, keygenSeconds + whole(UNTRIED_RUN_SECONDS)]
      const row = rows.filter(isMeasured).find((row) => row.id === id)
      // Not the mean: the first calls of a trial include compilation.
      const runSeconds = OPERATIONS.reduce((sum, operation) => sum + (row?.[operation]?.midmean ?? 0), 0) / 1000
      return [id, Math.max(runSeconds, whole(runSeconds))]
    }),
  )
}
