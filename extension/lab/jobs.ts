import { simulateBlocks } from '../research/blocks/index.ts'
import type { Report } from '../research/job.ts'
import { compareWithQds, measureQds, playQds, playQdsAttack, simulateAttacks } from '../research/qds/index.ts'
import type { QdsMeasurement, QdsTimingPlan, SweepSetup } from '../research/qds/sweeps.ts'
import { compareMusig, playMusig } from '../research/schnorr/compare.ts'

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
