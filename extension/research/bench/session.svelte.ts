import { errorText } from '../../pages/ui/format.ts'
import { resolvePlan, type Plan } from '../measure/plan.ts'
import type { PresetId } from '../measure/presets.ts'
import { newRun, type Run } from '../run-file.ts'
import { CONTENDERS } from '../schemes/catalogue.ts'
import { describeEnvironment } from '../ui/environment.ts'
import { JobRunner } from '../ui/job.svelte.ts'

/** A run that is expected to take longer waits for the user's word. */
const LONG_RUN_SECONDS = 45

type Request = { preset: PresetId; plan: Plan; expected?: Record<string, number>; seconds: number }

/** The most that a plan with a time limit can take. Infinite without one. */
function boundSeconds({ schemes, maxSecondsPerScheme = Infinity }: Plan): number {
  const slowKeys = CONTENDERS.some(({ id, keygenSeconds }) => keygenSeconds && schemes.includes(id))
  return slowKeys ? Infinity : schemes.length * maxSecondsPerScheme
}

/** The way from a plan to a run: estimate, confirm if it is long, measure. */
export class Session {
  readonly estimating = new JobRunner('estimate')
  readonly measuring = new JobRunner('measure')
  /** A long run that waits to be confirmed. */
  proposed = $state.raw<Request>()
  expectedSeconds = $state<number>()
  /** What is wrong with the last plan asked for. */
  problem = $state<string>()

  readonly #environment = describeEnvironment()
  #started = $state.raw<Run>()

  readonly busy = $derived(this.estimating.running || this.measuring.running)

  /** The latest run of this page, as far as it has come. */
  readonly run: Run | undefined = $derived(
    this.#started && { ...this.#started, complete: this.measuring.status === 'done', rows: this.measuring.rows },
  )

  async request(preset: PresetId, readPlan: () => Plan): Promise<void> {
    this.dismiss()
    let plan: Plan
    try {
      plan = readPlan()
      resolvePlan(plan, CONTENDERS)
    } catch (error) {
      this.problem = errorText(error)
      return
    }
    if (boundSeconds(plan) <= LONG_RUN_SECONDS) return this.start({ preset, plan, seconds: 0 })
    const expected = await this.estimating.start(plan)
    if (!expected) return
    const request = { preset, plan, expected, seconds: Object.values(expected).reduce((sum, each) => sum + each) }
    if (request.seconds > LONG_RUN_SECONDS) this.proposed = request
    else await this.start(request)
  }

  async start({ preset, plan, expected, seconds }: Request): Promise<void> {
    const environment = await this.#environment
    this.dismiss()
    this.expectedSeconds = seconds
    this.#started = newRun(preset, plan, environment)
    await this.measuring.start({ ...plan, expected })
  }

  /** Clears what the last request left on screen, but no results. */
  dismiss(): void {
    this.proposed = this.problem = undefined
    this.estimating.reset()
  }
}
