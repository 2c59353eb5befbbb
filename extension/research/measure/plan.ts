import { ParameterError, requireInteger, requireNumber } from '../base/parameters.ts'
import type { Contender } from '../schemes/contender.ts'

/** What to measure. */
export type Plan = {
  /** Ids from `CONTENDERS`. Rows of the same algorithm take turns, so that they meet the same machine. */
  schemes: string[]
  warmups: number
  runs: number
  messageBytes: number
  /** Ends a row early, after at least one run, once it has had about this long. */
  maxSecondsPerScheme?: number
  /** Digest and sign: each call first hashes the message to this many bytes with SHAKE256. */
  digestBytes?: number
}

export const PLAN_LIMITS = { warmups: 100_000, runs: 1_000_000, messageBytes: 10 * 2 ** 20, seconds: 86_400 } as const

/** The rows that a plan names, each once. Throws a `ParameterError` that names what is wrong with the plan. */
export function resolvePlan(plan: Plan, contenders: readonly Contender[]): Contender[] {
  requireInteger('The number of warm-ups', plan.warmups, 0, PLAN_LIMITS.warmups)
  requireInteger('The number of runs', plan.runs, 1, PLAN_LIMITS.runs)
  requireInteger('The message size in bytes', plan.messageBytes, 1, PLAN_LIMITS.messageBytes)
  if (plan.digestBytes !== undefined) requireInteger('The digest size in bytes', plan.digestBytes, 32, 4096)
  if (plan.maxSecondsPerScheme !== undefined)
    requireNumber('The time limit in seconds', plan.maxSecondsPerScheme, 0.001, PLAN_LIMITS.seconds)
  if (plan.schemes.length === 0) throw new ParameterError('Choose at least one scheme.')
  return [...new Set(plan.schemes)].map((id) => {
    const contender = contenders.find((contender) => contender.id === id)
    if (!contender) throw new ParameterError(`There is no scheme named “${id}”.`)
    return contender
  })
}
