import { silent, type Report } from '../job.ts'
import { detectTimer, timeCalls, toTiming, type Samples, type Timer, type Timing } from '../measure/timer.ts'
import { requireInteger, requireNumber } from '../parameters.ts'
import { drawBytes, seededRandom } from '../random.ts'
import { linkMilliseconds, paperLinkBitsPerSecond } from './keys.ts'
import { paperQdsParameters, qdsLimits, qdsSizes, type QdsParameters } from './parameters.ts'
import { loadQds, qdsSign, qdsVerify, shareKeys } from './protocol.ts'
import { qdsSecurity } from './security.ts'

export type QdsSetup = { parameters: QdsParameters; messageBytes: number }

export type QdsTimingPlan<Setup extends QdsSetup = QdsSetup> = {
  setups: Setup[]
  runs: number
  /** Ends a setup early, after at least one run. */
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
  requireInteger('Runs', plan.runs, 1, 1_000_000)
  requireNumber('The time limit in seconds', plan.maxSecondsPerSetup, 0.01, 3600)
  for (const { parameters, messageBytes } of plan.setups) {
    requireInteger('The message length in bytes', messageBytes, 0, qdsLimits.messageBytes)
    qdsSizes(parameters)
    linkMilliseconds(parameters.keyBytes, plan.linkBitsPerSecond)
  }
}

const WARM_UP_MS = 50

async function measure(setup: QdsSetup, plan: QdsTimingPlan, timer: Timer, advance: (share: number) => void) {
  const qds = await loadQds(setup.parameters)
  const random = seededRandom(1)
  const message = drawBytes(random, setup.messageBytes)
  const [k1, k2] = [drawBytes(random, qds.keyBytes), drawBytes(random, qds.keyBytes)]
  let [parties, signature] = [shareKeys(qds, k1, k2, random), new Uint8Array() as Uint8Array]
  const calls = {
    distribute: () => (parties = shareKeys(qds, k1, k2, random)),
    // Signing destroys the key, so each call gets a copy. These signatures go nowhere.
    sign: () => (signature = qdsSign(qds, { key: parties.alice.key!.slice() }, message)),
    verify: () => {
      if (!qdsVerify(qds, parties.bob, message, signature).accepted) throw new Error('A Q-DS signature did not verify.')
    },
  }
  const round = async (samples: Samples[]) => {
    for (const [index, call] of Object.values(calls).entries()) await timeCalls(call, 1, timer, samples[index]!)
  }
  const noSamples = () => Object.values(calls).map((): Samples => ({ ms: [], calls: [] }))

  const warmUp = timer.now()
  do await round(noSamples())
  while (timer.now() - warmUp < WARM_UP_MS)

  const [samples, start] = [noSamples(), timer.now()]
  for (let runs = 0, share = 0; share < 1; advance(Math.min(1, share))) {
    await round(samples)
    runs += Math.min(...samples.slice(1).map(({ calls }) => calls.at(-1)!))
    share = Math.max(runs / plan.runs, (timer.now() - start) / (1000 * plan.maxSecondsPerSetup))
  }
  const [distribute, sign, verify] = samples.map(toTiming) as [Timing, Timing, Timing]
  const linkMs = linkMilliseconds(qds.keyBytes, plan.linkBitsPerSecond)
  return { distribute, sign, verify, linkMs, signatureBytes: signature.length, securityBits: qdsSecurity(qds).bits }
}

/** Times each setup. Every row is its setup with the measurement added. */
export async function measureQds<Setup extends QdsSetup>(
  plan: QdsTimingPlan<Setup>,
  report: Report<Setup & QdsMeasurement> = silent,
): Promise<(Setup & QdsMeasurement)[]> {
  checkQdsTimingPlan(plan)
  const timer = detectTimer()
  const rows: (Setup & QdsMeasurement)[] = []
  for (const setup of plan.setups) {
    const advance = (share: number) =>
      report.progress({ done: rows.length + share, total: plan.setups.length, label: 'Q-DS' })
    rows.push({ ...setup, ...(await measure(setup, plan, timer, advance)) })
    report.row(rows.at(-1)!)
  }
  return rows
}
