import { describeEnvironment } from '../../ui/environment.ts'
import { JobRunner, type InputOf, type JobName, type ResultOf } from '../../ui/job.svelte.ts'

/** A job that remembers its input, so that results are shown and exported with the settings that made them. */
export class Run<Name extends JobName> extends JobRunner<Name> {
  input = $state.raw<InputOf<Name>>()
  #startedAt = ''

  override start(input: InputOf<Name>): Promise<ResultOf<Name> | undefined> {
    this.input = $state.snapshot(input as unknown) as InputOf<Name>
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Only its text is kept.
    this.#startedAt = new Date().toISOString()
    return super.start(this.input)
  }

  /** What “Export JSON” saves. The library function of the experiment takes `plan` as it stands. */
  async record(experiment: string): Promise<object> {
    const run = { startedAt: this.#startedAt, complete: this.status === 'done', plan: this.input, rows: this.rows }
    return { format: 'twofold-lab', version: 1, experiment, environment: await describeEnvironment(), ...run }
  }
}
