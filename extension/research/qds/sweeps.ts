import { silent, type Report } from '../base/job.ts'
import { ParameterError, requireInteger, requireNumber } from '../base/parameters.ts'
import { drawBytes, seededRandom } from '../base/random.ts'
import { detectTimer, timeCalls, toTiming, type Samples, type Timer, type Timing } from '../measure/timer.ts'
import { linkMilliseconds, paperLinkBitsPerSecond } from './keys.ts'
import { paperQdsParameters, qdsLimits, qdsSizes, type QdsParameters } from './parameters.ts'
import { loadQds, qdsSign, qdsVerify, shareKeys } from './protocol.ts'
import { qdsSecurity } from './security.ts'

export type QdsSetup = { parameters: QdsParameters; messageBytes: number }

export type QdsTimingPlan<Setup extends QdsSetup = QdsSetup> = {
  setups: Setup[]
  runs: number
  /** Ends a setup early, after at least ten runs. */
  maxSecondsPerSetup: number
  linkBitsPerSecond: number
}

export type QdsMeasurement = {
  sign: Timing
  verify: Timing
  /** Cutting, expanding and exchanging the keys, for all three parties. */
  distribute: Timing
  /** Computed from the link's rate, not measured. The two links work side by side. */
  linkMs: number
  signatureBytes: number
  securityBits: number
}

export type SweepName = 'messageBytes' | 'blocks' | 'keyBytes'
export type SweepSetup = QdsSetup & { sweep: SweepName; value: number }

/** Figure 4's values. The paper stops at 1 MB; 10 MB shows that the growth is linear. */
export const figure4Values: Record<SweepName, number[]> = {
  messageBytes: [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000],
  blocks: [16, 32, 64],
  keyBytes: [256, 512, 1024, 2048],
}

/** Figure 4's three sweeps. Each varies one value and holds the others where the paper's section 5 does. */
export function figure4Setups(values = figure4Values, base = paperQdsParameters): SweepSetup[] {
  const setup = (sweep: SweepName, value: number, change: Partial<QdsParameters>, messageBytes = 10_000) => ({
    sweep,
    value,
    messageBytes,
    parameters: { ...base, charlieTolerates: 0, ...change },
  })
  return [
    ...values.messageBytes.map((value) => setup('messageBytes', value, { keyBytes: 256 }, value)),
    ...values.blocks.map((blocks) => setup('blocks', blocks, { blocks })),
    ...values.keyBytes.map((keyBytes) => setup('keyBytes', keyBytes, { keyBytes })),
  ]
}

export const defaultQdsTiming = { runs: 2000, maxSecondsPerSetup: 1, linkBitsPerSecond: paperLinkBitsPerSecond }

export function checkQdsTimingPlan(plan: QdsTimingPlan): void {
  if (plan.setups.length === 0) throw new ParameterError('There is nothing to time. Give at least one value.')
  requireInteger('Runs', plan.runs, 1, 1_000_000)
  requireNumber('The time limit in seconds', plan.maxSecondsPerSetup, 0.01, 3600)
  for (const { parameters, messageBytes } of plan.setups) {
    requireInteger('The message length in bytes', messageBytes, 0, qdsLimits.messageBytes)
    qdsSizes(parameters)
    linkMilliseconds(parameters.keyBytes, plan.linkBitsPerSecond)
  }
}

/** The setups take turns, so that a busy moment of the machine bends no curve. A first, further turn warms up. */
const TURNS = 10

async function prepare(parameters: QdsParameters, message: Uint8Array, timer: Timer) {
  const qds = await loadQds(parameters)
  const random = seededRandom(1)
  const [k1, k2] = [drawBytes(random, qds.keyBytes), drawBytes(random, qds.keyBytes)]
  const { alice, bob } = shareKeys(qds, k1, k2, random)
  let signature: Uint8Array
  // Signing destroys the key, so each call gets a copy. These signatures go nowhere.
  const sign = () => (signature = qdsSign(qds, { key: alice.key!.slice() }, message))
  const verify = () => {
    if (!qdsVerify(qds, bob, message, signature).accepted) throw new Error('A Q-DS signature did not verify.')
  }
  const samples = { distribute: noSamples(), sign: noSamples(), verify: noSamples() }

  return {
    async turn(runs: number, ms: number, timed: boolean) {
      const into = timed ? samples : { distribute: noSamples(), sign: noSamples(), verify: noSamples() }
      const start = timer.now()
      await timeCalls(() => shareKeys(qds, k1, k2, random), 1, timer, into.distribute)
      do {
        await timeCalls(sign, 1, timer, into.sign)
        await timeCalls(verify, 1, timer, into.verify)
        runs -= into.sign.calls.at(-1)!
      } while (runs > 0 && timer.now() - start < ms)
    },
    finish: (linkBitsPerSecond: number): QdsMeasurement => ({
      distribute: toTiming(samples.distribute),
      sign: toTiming(samples.sign),
      verify: toTiming(samples.verify),
      linkMs: linkMilliseconds(qds.keyBytes, linkBitsPerSecond),
      signatureBytes: signature.length,
      securityBits: qdsSecurity(qds).bits,
    }),
  }
}

const noSamples = (): Samples => ({ ms: [], calls: [] })

/** Times each setup. Every row is its setup with the measurement added. */
export async function measureQds<Setup extends QdsSetup>(
  plan: QdsTimingPlan<Setup>,
  report: Report<Setup & QdsMeasurement> = silent,
): Promise<(Setup & QdsMeasurement)[]> {
  checkQdsTimingPlan(plan)
  const { setups, runs, maxSecondsPerSetup } = plan
  const timer = detectTimer()
  // Filled, since untouched memory reads faster than real data.
  const message = new Uint8Array(Math.max(...setups.map(({ messageBytes }) => messageBytes))).fill(1)
  const trials = await Promise.all(
    setups.map((setup) => prepare(setup.parameters, message.subarray(0, setup.messageBytes), timer)),
  )

  const turns = Math.min(TURNS, runs)
  for (let turn = 0; turn <= turns; turn++) {
    for (const [index, trial] of trials.entries()) {
      report.progress({ done: turn + index / trials.length, total: turns + 1, label: 'Timing Q-DS' })
      await trial.turn(runs / turns, (1000 * maxSecondsPerSetup) / turns, turn > 0)
    }
  }
  const rows = setups.map((setup, index) => ({ ...setup, ...trials[index]!.finish(plan.linkBitsPerSecond) }))
  for (const row of rows) report.row(row)
  return rows
}
