// The one Worker of the benchmark and lab pages: one bundle, so the schemes ship once.
import { benchJobs } from '../../bench/jobs.ts'
import { labJobs } from '../../lab/jobs.ts'
import { serveJob, type JobRequest } from './job-protocol.ts'

const jobs = { ...benchJobs, ...labJobs }

export type Jobs = typeof jobs

addEventListener('message', ({ data }: MessageEvent<JobRequest>) =>
  serveJob(jobs, data, (message) => postMessage(message)),
)
