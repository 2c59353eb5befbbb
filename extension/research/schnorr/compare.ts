import { schnorr } from '@noble/curves/secp256k1.js'
import { utf8ToBytes } from '@noble/hashes/utils.js'
import { silent, type Report } from '../job.ts'
import { detectTimer, timeCalls, toTiming, type Samples, type Timer, type Timing } from '../measure/timer.ts'
import { ParameterError, requireInteger } from '../parameters.ts'
import { mostSigners, musigAggregateKey, musigSign, musigVerify, type MusigTranscript } from './musig.ts'

export type MusigPlan = { signers: number[]; runs: number }

export const defaultMusigPlan: MusigPlan = { signers: [1, 2, 4, 8, 16, 32, 64], runs: 10 }

export type MusigComparison = {
  signers: number
  musig: { signatureBytes: number; publicKeyBytes: number; verify: Timing }
  separate: { signatureBytes: number; publicKeyBytes: number; verify: Timing }
  /** What a verifier who is given the n keys pays first, once per group. */
  aggregateKeys: Timing
}

export function checkMusigPlan({ signers, runs }: MusigPlan): void {
  if (signers.length === 0) throw new ParameterError('Give at least one number of signers.')
  for (const count of signers) requireInteger('The number of signers', count, 1, mostSigners)
  requireInteger('Runs', runs, 1, 10_000)
}

const freshKeys = (count: number) => Array.from({ length: count }, () => schnorr.utils.randomSecretKey())
const totalBytes = (parts: Uint8Array[]) => parts.reduce((sum, { length }) => sum + length, 0)

/** One session among new signers, and whether its signature verifies. */
export function playMusig({
  message,
  signers,
}: {
  message: Uint8Array
  signers: number
}): MusigTranscript & { valid: boolean } {
  requireInteger('The number of signers', signers, 1, mostSigners)
  const transcript = musigSign(message, freshKeys(signers))
  return { ...transcript, valid: musigVerify(message, transcript.signature, transcript.aggregateKey) }
}

async function compare(
  signers: number,
  runs: number,
  timer: Timer,
  advance: (share: number) => void,
): Promise<MusigComparison> {
  const message = utf8ToBytes('One message, signed by everyone')
  const secretKeys = freshKeys(signers)
  const joint = musigSign(message, secretKeys)
  const publicKeys = secretKeys.map((key) => schnorr.getPublicKey(key))
  const signatures = secretKeys.map((key) => schnorr.sign(message, key))
  const checked = (verify: () => boolean) => () => {
    if (!verify()) throw new Error('A Schnorr signature did not verify.')
  }
  const calls = [
    checked(() => musigVerify(message, joint.signature, joint.aggregateKey)),
    checked(() => signatures.every((signature, signer) => schnorr.verify(signature, message, publicKeys[signer]!))),
    () => musigAggregateKey(joint.publicKeys),
  ]
  const samples = calls.map((): Samples => ({ ms: [], calls: [] }))
  for (let run = 0; run < runs; run++) {
    advance(run / runs)
    for (const [index, call] of calls.entries()) await timeCalls(call, 1, timer, samples[index]!)
  }
  const [together, apart, aggregateKeys] = samples.map(toTiming) as [Timing, Timing, Timing]
  return {
    signers,
    musig: { signatureBytes: joint.signature.length, publicKeyBytes: joint.aggregateKey.length, verify: together },
    separate: { signatureBytes: totalBytes(signatures), publicKeyBytes: totalBytes(publicKeys), verify: apart },
    aggregateKeys,
  }
}

/** One MuSig2 signature against n BIP-340 signatures. The same code verifies both, so the times compare. */
export async function compareMusig(
  plan: MusigPlan,
  report: Report<MusigComparison> = silent,
): Promise<MusigComparison[]> {
  checkMusigPlan(plan)
  const timer = detectTimer()
  const total = plan.signers.reduce((sum, count) => sum + count)
  report.progress({ done: 0, total, label: 'Warming up' })
  await compare(2, Math.min(plan.runs, 10), timer, () => {})

  const rows: MusigComparison[] = []
  let done = 0
  for (const signers of plan.signers) {
    const advance = (share: number) => report.progress({ done: done + share * signers, total, label: `n = ${signers}` })
    advance(0)
    rows.push(await compare(signers, plan.runs, timer, advance))
    report.row(rows.at(-1)!)
    done += signers
  }
  return rows
}
