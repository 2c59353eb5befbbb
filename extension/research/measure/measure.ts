import { silent, type Report } from '../base/job.ts'
import { CONTENDERS } from '../schemes/catalogue.ts'
import type { Contender, Signer } from '../schemes/contender.ts'
import { digestFirst } from '../schemes/digest.ts'
import { loadSigner } from '../schemes/load.ts'
import { resolvePlan, type Plan } from './plan.ts'
import type { BenchmarkRow, RowLabel } from './row.ts'
import { detectTimer, type Timer } from './timer.ts'
import { startTrial, type Trial } from './trial.ts'

export type MeasureOptions = {
  contenders?: readonly Contender[]
  load?: (contender: Contender) => Promise<Signer>
  timer?: Timer
  /** Each row's expected seconds, from `estimateSeconds`. With it, progress advances evenly in time. */
  expected?: Record<string, number>
}

/** A turn is long enough for the caches to be the scheme's own, and short enough for rivals to meet the same load. */
const MAX_TURN_CALLS = 32
const TURN_MS = 200
const MIN_TURNS = 10
/** The share of a time limit that warm-ups may use. */
const WARM_UP_SHARE = 0.25

/**
 * Measures the schemes of a plan, and reports each row as it finishes. A scheme that cannot be loaded, throws, or
 * makes a signature that does not verify gives a failed row, and the others go on.
 */
export async function measureSchemes(
  plan: Plan,
  report: Report<BenchmarkRow> = silent,
  { contenders = CONTENDERS, load = loadSigner, timer, expected }: MeasureOptions = {},
): Promise<BenchmarkRow[]> {
  const chosen = resolvePlan(plan, contenders)
  timer ??= detectTimer()
  const weigh = (group: Contender[]) => group.reduce((sum, { id }) => sum + (expected?.[id] ?? 1), 0)
  const total = weigh(chosen)
  const message = randomMessage(plan.messageBytes)
  const rows: BenchmarkRow[] = []
  let done = 0
  for (const algorithm of new Set(chosen.map(({ algorithm }) => algorithm))) {
    const group = chosen.filter((contender) => contender.algorithm === algorithm)
    const advance = (share: number) => report.progress({ done: done + share * weigh(group), total, label: algorithm })
    advance(0)
    for (const row of await measureGroup(group, plan, { load, timer, message }, advance)) {
      rows.push(row)
      report.row(row)
    }
    done += weigh(group)
  }
  report.progress({ done: total, total })
  return rows
}

type Tools = Required<Pick<MeasureOptions, 'load' | 'timer'>> & { message: Uint8Array }

/** The rows of one algorithm, which take turns. `advance` hears which share of the work is done. */
async function measureGroup(
  group: Contender[],
  plan: Plan,
  { load, timer, message }: Tools,
  advance: (share: number) => void,
) {
  const rows = new Map<Contender, BenchmarkRow>()
  const trials = new Map<Contender, Trial>()

  async function attempt(contender: Contender, step: () => Promise<unknown>): Promise<void> {
    try {
      await step()
    } catch (error) {
      trials.delete(contender)
      const reason = (error instanceof Error && error.message) || String(error)
      rows.set(contender, { ...labelOf(contender), status: 'failed', error: reason.slice(0, 500) })
    }
  }

  for (const contender of group)
    await attempt(contender, async () => {
      const signer = await load(contender)
      const digestBytes = Math.min(plan.digestBytes ?? 0, contender.maxDigestBytes ?? Infinity)
      const trial = startTrial(contender, digestBytes ? await digestFirst(signer, digestBytes) : signer, message, timer)
      if (contender.oneKey) await trial.prepare()
      trials.set(contender, trial)
    })

  const start = timer.now()
  const limitMs = 1000 * (plan.maxSecondsPerScheme ?? Infinity) * trials.size
  const timeShare = () => (timer.now() - start) / limitMs
  const runs = () => Math.min(plan.runs, ...[...trials.values()].map((trial) => trial.runs()))
  let [warmups, turnCalls, turns] = [0, 1, 0]

  async function takeTurns(calls: number, kind: 'warm-up' | 'timed'): Promise<void> {
    const turnStart = timer.now()
    // The order rotates, so that no row always follows the same rival and collects its garbage.
    const order = [...trials]
    order.push(...order.splice(0, turns++ % order.length))
    for (const [contender, trial] of order) await attempt(contender, () => trial.turn(calls, kind))
    const fitting = Math.floor((calls * TURN_MS) / (timer.now() - turnStart))
    turnCalls = Math.max(1, Math.min(fitting, MAX_TURN_CALLS, Math.ceil(plan.runs / MIN_TURNS)))
    if (kind === 'warm-up') warmups += calls
    advance(Math.min(1, Math.max(timeShare(), (warmups + runs()) / (plan.warmups + plan.runs))))
  }

  while (trials.size > 0 && warmups < plan.warmups && timeShare() < WARM_UP_SHARE)
    await takeTurns(Math.min(turnCalls, plan.warmups - warmups), 'warm-up')
  while (runs() < plan.runs && (runs() === 0 || timeShare() < 1))
    await takeTurns(Math.min(turnCalls, plan.runs - runs()), 'timed')

  for (const [contender, trial] of trials)
    await attempt(contender, async () =>
      rows.set(contender, { ...labelOf(contender), status: 'ok', ...(await trial.finish()) }),
    )
  return group.map((contender) => rows.get(contender)!)
}

function labelOf({ id, algorithm, family, implementation, level }: Contender): RowLabel {
  return { id, algorithm, family, implementation, level }
}

function randomMessage(length: number): Uint8Array {
  const message = new Uint8Array(length)
  // getRandomValues fills at most 65,536 bytes a call.
  for (let at = 0; at < length; at += 65_536) crypto.getRandomValues(message.subarray(at, at + 65_536))
  return message
}
