import type { Progress, Report } from '../base/job.ts'
import type { Jobs } from '../jobs/worker.ts'
import { startJob } from './start-job.ts'

export type JobName = keyof Jobs
export type InputOf<Name extends JobName> = Parameters<Jobs[Name]>[0]
export type ResultOf<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>
export type RowOf<Name extends JobName> = Parameters<Jobs[Name]> extends [unknown, Report<infer Row>?] ? Row : never
export type JobStatus = 'idle' | 'running' | 'done' | 'cancelled' | 'failed'

/**
 * A job of the Worker, as reactive state. Each run gets a new Worker, which is terminated when the run ends: that
 * stops even a WebAssembly call that would take minutes, and gives all its memory back.
 */
export class JobRunner<Name extends JobName> {
  status = $state<JobStatus>('idle')
  progress = $state.raw<Progress>()
  /** The rows reported so far. They stay after a cancel or a failure. */
  rows = $state.raw<RowOf<Name>[]>([])
  result = $state.raw<ResultOf<Name>>()
  error = $state<string>()

  readonly #name: Name
  #end?: (status: JobStatus) => void

  constructor(name: Name) {
    this.#name = name
  }

  get running(): boolean {
    return this.status === 'running'
  }

  /** Cancels any earlier run. Never rejects: after a cancel or a failure it gives undefined, and `status` says which. */
  start(input: InputOf<Name>): Promise<ResultOf<Name> | undefined> {
    this.reset()
    this.status = 'running'
    return new Promise((resolve) => {
      const end = (status: JobStatus, error?: string) => {
        terminate()
        this.#end = undefined
        this.error = error
        this.status = status
        resolve(this.result)
      }
      // Reactive proxies cannot be cloned into a Worker.
      const terminate = startJob({ name: this.#name, input: $state.snapshot(input as unknown) }, (message) => {
        if (message.type === 'progress') this.progress = message.progress
        else if (message.type === 'row') this.rows = [...this.rows, message.row as RowOf<Name>]
        else if (message.type === 'error') end('failed', message.message)
        else {
          this.result = message.result as ResultOf<Name>
          end('done')
        }
      })
      this.#end = end
    })
  }

  cancel(): void {
    this.#end?.('cancelled')
  }

  /** Cancels, and forgets the last run. */
  reset(): void {
    this.cancel()
    this.status = 'idle'
    this.rows = []
    this.progress = this.result = this.error = undefined
  }
}
