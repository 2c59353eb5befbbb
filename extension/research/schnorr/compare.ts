import { schnorr } from '@noble/curves/secp256k1.js'
import { utf8ToBytes } from '@noble/hashes/utils.js'
import { silent, type Report } from '../base/job.ts'
import { ParameterError, requireInteger } from '../base/parameters.ts'
import { detectTimer, timeCalls, toTiming, type Samples, type Timer, type Timing } from '../measure/timer.ts'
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

function prepare(signers: number, timer: Timer) {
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
  return {
    async turn() {
      for (const [index, call] of calls.entries()) await timeCalls(call, 1, timer, samples[index]!)
    },
    finish(): MusigComparison {
      const [together, apart, aggregateKeys] = samples.map(toTiming) as [Timing, Timing, Timing]
      return {
        signers,
        musig: { signatureBytes: joint.signature.length, publicKeyBytes: joint.aggregateKey.length, verify: together },
        separate: { signatureBytes: totalBytes(signatures), publicKeyBytes: totalBytes(publicKeys), verify: apart },
        aggregateKeys,
      }
    },
  }
}

/**
 * One MuSig2 signature against n BIP-340 signatures. The same code verifies both, so the times compare. The groups
 * take turns, so that a busy moment of the machine bends no curve. Signing verifies too, which is the warm-up.
 */
export async function compareMusig(
  plan: MusigPlan,
  report: Report<MusigComparison> = silent,
): Promise<MusigComparison[]> {
  checkMusigPlan(plan)
  const timer = detectTimer()
  const total = plan.runs + 1
  const trials = plan.signers.map((signers, index) => {
    report.progress({ done: index / plan.signers.length, total, label: `Signing, n = ${signers}` })
    return prepare(signers, timer)
  })
  for (let done = 1; done < total; done++) {
    report.progress({ done, total, label: 'Verifying' })
    for (const trial of trials) await trial.turn()
  }
  const rows = trials.map((trial) => trial.finish())
  for (const row of rows) report.row(row)
  return rows
}
