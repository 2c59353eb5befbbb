/** `done` of `total`, in any unit. `label` says what is being worked on. */
export type Progress = { done: number; total: number; label?: string }

/** How a long computation tells its caller where it stands, and hands over each result as soon as it has it. */
export type Report<Row = never> = {
  progress(progress: Progress): void
  row(row: Row): void
}

/** A long computation. Its input, rows and result cross to and from a Worker, so they must be plain data. */
export type Job<Input, Row, Result> = (input: Input, report: Report<Row>) => Result | Promise<Result>

/** For callers that want the result alone. */
export const silent: Report<unknown> = { progress() {}, row() {} }
