import { utf8ToBytes } from '@noble/hashes/utils.js'
import { silent, type Report } from '../base/job.ts'
import { ParameterError, requireInteger } from '../base/parameters.ts'
import { drawBytes, seededRandom, type Random } from '../base/random.ts'
import { forgeSignature, signToRepudiate } from './attacks.ts'
import { checkBlockCount, paperQdsParameters } from './parameters.ts'
import { loadQds, qdsVerify, shareKeys } from './protocol.ts'
import { guessProbability, repudiationProbability } from './security.ts'

export type AttackOddsPlan = {
  /** Forgery: the lengths of l_k, in bits. Only very short keys let a guess ever succeed. */
  keyBits: number[]
  forgeryTrials: number
  /** Repudiation: each n, with each e from 1 to `mostErrors`. Charlie rejects from e on. */
  blocks: number[]
  mostErrors: number
  bobTolerates: number
  repudiationTrials: number
  seed: number
}

export const figure3Plan: AttackOddsPlan = {
  keyBits: [2, 4, 6, 8, 10, 12, 16, 20],
  forgeryTrials: 10_000,
  blocks: [16, 32, 64],
  mostErrors: 6,
  bobTolerates: 0,
  repudiationTrials: 1000,
  seed: 1,
}

export type AttackCase =
  { attack: 'forgery'; keyBits: number } | { attack: 'repudiation'; blocks: number; errors: number }

export type AttackOdds = AttackCase & {
  formula: number
  trials: number
  successes: number
  /** Of the exact two-sided binomial test of the formula. Below `disagreesBelow` the run contradicts it. */
  pValue: number
}

export const disagreesBelow = 0.001
const MOST_TRIALS = 10_000_000
const MESSAGE = utf8ToBytes('Pay Bob 10')
const FORGED = utf8ToBytes('Pay Bob 1000')

/** Twice the smaller tail. Logarithms keep the terms from underflowing. */
export function binomialPValue(successes: number, trials: number, chance: number): number {
  if (chance === 0 || chance === 1) return Number(successes === chance * trials)
  let [atMost, atLeast, logMass] = [0, 0, trials * Math.log1p(-chance)]
  for (let count = 0; count <= trials; count++) {
    if (count <= successes) atMost += Math.exp(logMass)
    if (count >= successes) atLeast += Math.exp(logMass)
    logMass += Math.log(((trials - count) * chance) / ((count + 1) * (1 - chance)))
  }
  return Math.min(1, 2 * atMost, 2 * atLeast)
}

async function forgeryTrial(keyBits: number, random: Random): Promise<() => boolean> {
  // The protocol works in bytes, so each of the two blocks is keyBits/2 random bits and public zeros.
  const qds = await loadQds({
    ...paperQdsParameters,
    keyBytes: 8,
    blocks: 2,
    blockDigestBytes: 16,
    charlieTolerates: 0,
  })
  const blocks = (count: number) =>
    new Uint8Array(Uint32Array.from({ length: count }, () => random() * 2 ** (keyBits / 2)).buffer)
  return () => {
    const { bob, charlie } = shareKeys(qds, blocks(2), blocks(2), random)
    return qdsVerify(
      qds,
      charlie,
      FORGED,
      forgeSignature(qds, bob, FORGED, () => blocks(1)),
    ).accepted
  }
}

async function repudiationTrial(
  blocks: number,
  errors: number,
  bobTolerates: number,
  random: Random,
): Promise<() => boolean> {
  const keyBytes = 4 * blocks
  const qds = await loadQds({
    ...paperQdsParameters,
    keyBytes,
    blocks,
    blockDigestBytes: 16,
    bobTolerates,
    charlieTolerates: errors - 1,
  })
  return () => {
    const { alice, bob, charlie } = shareKeys(qds, drawBytes(random, keyBytes), drawBytes(random, keyBytes), random)
    const { signature } = signToRepudiate(qds, alice, MESSAGE, errors, random)
    return qdsVerify(qds, bob, MESSAGE, signature).accepted && !qdsVerify(qds, charlie, MESSAGE, signature).accepted
  }
}

/** The points of a plan. Throws a `ParameterError` if it cannot run. */
export function attackCases(plan: AttackOddsPlan): AttackCase[] {
  if (plan.keyBits.length + plan.blocks.length === 0)
    throw new ParameterError('Give a key length or a number of blocks.')
  requireInteger('Forgery trials', plan.forgeryTrials, 1, MOST_TRIALS)
  requireInteger('Repudiation trials', plan.repudiationTrials, 1, MOST_TRIALS)
  requireInteger('The seed', plan.seed, 0, Number.MAX_SAFE_INTEGER)
  for (const keyBits of plan.keyBits) {
    requireInteger('A key length in bits', keyBits, 2, 64)
    if (keyBits % 2) throw new ParameterError(`A key length in bits must be even, not ${keyBits}: Bob lacks half.`)
  }
  for (const blocks of plan.blocks) {
    checkBlockCount(blocks)
    requireInteger(`With n = ${blocks}, the most spoiled blocks e`, plan.mostErrors, 1, blocks)
    requireInteger(`With n = ${blocks}, the wrong blocks that Bob tolerates`, plan.bobTolerates, 0, blocks)
  }
  return [
    ...plan.keyBits.map((keyBits) => ({ attack: 'forgery' as const, keyBits })),
    ...plan.blocks.flatMap((blocks) =>
      Array.from({ length: plan.mostErrors }, (_, index) => ({
        attack: 'repudiation' as const,
        blocks,
        errors: index + 1,
      })),
    ),
  ]
}

/** Figure 3: each point by formula, and by playing the attack against the protocol with new keys each time. */
export async function simulateAttacks(
  plan: AttackOddsPlan,
  report: Report<AttackOdds> = silent,
): Promise<AttackOdds[]> {
  const cases = attackCases(plan)
  const rows: AttackOdds[] = []
  for (const point of cases) {
    const forgery = point.attack === 'forgery'
    const label = forgery ? `Forgery, ${point.keyBits} bits` : `Repudiation, n = ${point.blocks}, e = ${point.errors}`
    const random = seededRandom(plan.seed, label)
    const [succeeds, trials, formula] = forgery
      ? [await forgeryTrial(point.keyBits, random), plan.forgeryTrials, guessProbability(point.keyBits)]
      : [
          await repudiationTrial(point.blocks, point.errors, plan.bobTolerates, random),
          plan.repudiationTrials,
          repudiationProbability(point.blocks, point.errors, plan),
        ]
    let successes = 0
    for (let trial = 0; trial < trials; trial++) {
      if (trial % 100 === 0) report.progress({ done: rows.length + trial / trials, total: cases.length, label })
      if (succeeds()) successes++
    }
    rows.push({ ...point, formula, trials, successes, pValue: binomialPValue(successes, trials, formula) })
    report.row(rows.at(-1)!)
  }
  return rows
}
