import type { Report } from '../base/job.ts'
import { simulateBlocks } from '../blocks/index.ts'
import { compareWithQds, measureQds, playQds, playQdsAttack, simulateAttacks } from '../qds/index.ts'
import type { QdsMeasurement, QdsTimingPlan, SweepSetup } from '../qds/sweeps.ts'
import { compareMusig, playMusig } from '../schnorr/compare.ts'

/** All that the lab page runs in the Worker. */
export const labJobs = {
  simulateBlocks,
  playQds,
  playQdsAttack,
  simulateAttacks,
  sweepQds: (plan: QdsTimingPlan<SweepSetup>, report: Report<SweepSetup & QdsMeasurement>): Promise<unknown> =>
    measureQds(plan, report),
  compareWithQds,
  playMusig,
  compareMusig,
}
