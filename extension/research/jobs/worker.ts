// The one Worker of the benchmark and lab pages: one bundle, so the schemes ship once.
import { benchJobs } from './bench.ts'
import { labJobs } from './lab.ts'
import { serveJob, type JobRequest } from './protocol.ts'

const jobs = { ...benchJobs, ...labJobs }

export type Jobs = typeof jobs

addEventListener('message', ({ data }: MessageEvent<JobRequest>) =>
  serveJob(jobs, data, (message) => postMessage(message)),
)
