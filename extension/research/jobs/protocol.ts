import type { Progress, Report } from '../base/job.ts'

export type JobRequest = { name: string; input: unknown }

export type JobMessage =
  | { type: 'progress'; progress: Progress }
  | { type: 'row'; row: unknown }
  | { type: 'done'; result: unknown }
  | { type: 'error'; message: string }

export type JobTable = Record<string, (input: never, report: Report<unknown>) => unknown>

/** A job may report from its innermost loop: the page hears of it this often at most. */
const PROGRESS_INTERVAL_MS = 100

/** Runs the job that a request names, and posts all that it reports, then its result or its error. */
export async function serveJob(
  jobs: JobTable,
  request: JobRequest,
  post: (message: JobMessage) => void,
): Promise<void> {
  let last = { at: -Infinity, label: undefined as string | undefined }
  const report: Report<unknown> = {
    progress(progress) {
      const at = performance.now()
      // A new label always goes out: the call that follows it may block for minutes.
      if (at - last.at < PROGRESS_INTERVAL_MS && progress.label === last.label) return
      last = { at, label: progress.label }
      post({ type: 'progress', progress })
    },
    row: (row) => post({ type: 'row', row }),
  }
  try {
    if (!Object.hasOwn(jobs, request.name)) throw new Error(`There is no job named “${request.name}”.`)
    post({ type: 'done', result: await jobs[request.name]!(request.input as never, report) })
  } catch (error) {
    post({ type: 'error', message: error instanceof Error ? error.message : String(error) })
  }
}
