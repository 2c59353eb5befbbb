// Judging holds no client: the same code serves a live transaction, the history and an evidence file.
import { keccak256, zeroHash, type Address, type Hex } from 'viem'
import { originOfHash } from '../../protocol/v2-storage.ts'
import { versionOfAccount } from '../../protocol/versions.ts'
import { failed, named, passed, skipped, unknown, verdictOf, worst, type Finding } from './checks.ts'
import { deviceJudge } from './express.ts'
import { checkGivenKey, type GivenKey } from './given-key.ts'
import { checkNewKeys, describeDoubt, type NewKeysFinding } from './new-keys.ts'
import { checkLink, isPossible, NOT_IN_FORCE, periodsOf, periodsUpTo, type Period } from './periods.ts'
import { checkSigned, isWellFormed } from './signer.ts'
import type { Judgement, KeyHistory, Recorded, ShownProtection } from './types.ts'

/** What only a node or the reader can tell about an operation. */
export interface Circumstances {
  transaction: Finding
  /** What the account stores for the operation's nonce, or why that was not read. Called for Anchored keys only. */
  readAnchor(): Promise<Hex | Finding>
  givenKey: GivenKey | null
  /** Set if the operation comes from an evidence file, which anyone could have altered. */
  fromFile?: boolean
}

export type Judge = (operation: Recorded, circumstances: Circumstances) => Promise<Judgement>

const STRENGTH: Record<ShownProtection, number> = { classical: 0, 'other-verifier': 1, anchored: 1, enforced: 2 }

const OTHER_VERIFIER =
  "These keys are not Enforced: they name a verifier contract or a verifier key that is not Twofold's for this " +
  'public key. What the chain checks for this account is unknown.'

const DOUBT_IN_FILE =
  "The new keys' post-quantum signature does not verify. Only a node can tell whether the file was altered."

const RECOVERED_FROM_OTHER_VERIFIER =
  "Keys that a recovery replaced were not Enforced: they named a verifier contract or a verifier key that is not Twofold's."

function checkAccount(operation: Recorded, { firstKeys, unshown }: KeyHistory): Finding {
  const origin = operation.proof.firstKeysHash
  const version = versionOfAccount(operation.account, origin)
  const follows =
    version &&
    (!firstKeys || (isWellFormed(firstKeys, version.version) && version.originOf(firstKeys) === origin)) &&
    (!unshown || (version.hasTerms && originOfHash(unshown.keysHash, unshown.recovery) === origin))
  if (!follows) return failed('Its address does not follow from a Twofold factory and its first keys.')
  if (!isPossible(operation)) return failed(`No account of version ${version.version} accepts such an operation.`)
  return passed(`Its address follows from Twofold's factory (version ${version.version}) and its first keys.`)
}

function describeChanges(periods: Period[]): string {
  const count = (source: Period['source']): number => periods.filter((period) => period.source === source).length
  const [changes, recoveries] = [count('keyChange'), count('recovery')]
  const sentences = [
    changes === 1 && 'The one earlier change was signed by the keys before it.',
    changes > 1 && `Each of the ${changes} earlier changes was signed by the keys before it.`,
    recoveries === 1 && 'The keys were replaced by a recovery, which the recovery keys signed.',
    recoveries > 1 && `The keys were replaced by ${recoveries} recoveries, which the recovery keys signed.`,
  ]
  return sentences.filter(Boolean).join(' ') || 'The account still had its first keys.'
}

/** `ofNew` is about the operation's own new keys, if it has any. */
function checkKeyChanges(operation: Recorded, periods: Period[], ofNew: NewKeysFinding, fromFile: boolean): Finding {
  const own = [
    checkLink(operation, periods.at(-1)!),
    ofNew.flaw,
    fromFile && ofNew.doubt ? unknown(DOUBT_IN_FILE) : undefined,
  ]
  const flaws = [...periods.map(({ flaw }) => flaw), ...own].filter((flaw) => flaw !== undefined)
  return worst(flaws) ?? passed(describeChanges(periods))
}

async function checkAnchor(
  { proof, terms }: Recorded,
  protection: ShownProtection,
  read: Circumstances['readAnchor'],
): Promise<Finding> {
  if (protection === 'enforced') return skipped('None is needed: the chain checks the signature itself.')
  if (protection === 'classical') return skipped('None is needed: there is no post-quantum signature.')
  if (protection === 'other-verifier') return skipped('None is stored for keys that name a verifier contract.')
  if (terms) return skipped('Version 2 stores none.')
  const anchor = await read()
  if (typeof anchor !== 'string') return anchor
  // The account stores an anchor whenever it emits such an event, so its absence is the node's doing.
  if (anchor === zeroHash) return unknown('The node shows none yet. It may be behind: try again.')
  return anchor === keccak256(proof.pqSignature)
    ? passed('The account stores the hash of this very post-quantum signature.')
    : failed('The account stores the hash of another signature.')
}

/** The earlier periods under a weaker protection than the last one's, each with the period that followed it. */
function weakerAmong(periods: Period[]): [weaker: Period, next: Period][] {
  const strength = ({ signer }: Period): number => STRENGTH[signer.protection]
  return periods.flatMap((period, i) =>
    strength(period) < strength(periods.at(-1)!) ? [[period, periods[i + 1]!]] : [],
  )
}

function weakerPeriods(periods: Period[]): Judgement['weakerPeriods'] {
  return weakerAmong(periods)
    .filter(([, next]) => next.source === 'keyChange')
    .map(([{ signer, fromNonce }, next]) => ({
      protection: signer.protection,
      algorithm: signer.keys.algorithm,
      fromNonce,
      untilNonce: next.fromNonce - 1n,
    }))
}

function warningsOf({ nonce }: Recorded, periods: Period[], { doubt }: NewKeysFinding, fromFile: boolean): string[] {
  const warnings = periods.at(-1)!.signer.protection === 'other-verifier' ? [OTHER_VERIFIER] : []
  // No nonce tells where such a period ended, so it cannot be listed with the others.
  if (weakerAmong(periods).some(([, next]) => next.source === 'recovery')) warnings.push(RECOVERED_FROM_OTHER_VERIFIER)
  // A file is said to hold valid signatures, so the exceptions among its earlier changes must be named.
  if (fromFile) warnings.push(...periods.flatMap((period) => period.doubt ?? []))
  return doubt ? [...warnings, describeDoubt(nonce, doubt)] : warnings
}

async function accountJudge(chainId: number, history: KeyHistory): Promise<Judge> {
  const { gap } = history
  const allPeriods = await periodsOf(chainId, history)
  const judgeDevice = deviceJudge(chainId, history)

  return async (operation, { transaction, readAnchor, givenKey, fromFile = false }) => {
    const periods = periodsUpTo(allPeriods, operation)
    const signer = periods.at(-1)?.signer
    const keys = signer?.keys ?? null
    const device = await judgeDevice(operation, periods.at(-1))
    const express = device && { express: device.express }
    const common = {
      transaction,
      account: checkAccount(operation, history),
      registration: device?.finding,
      publicKey: checkGivenKey(givenKey, keys),
    }
    if (!signer) {
      const keyChanges =
        gap === undefined ? failed(NOT_IN_FORCE) : unknown(`The account's keys could not be read. ${gap}`)
      const none = unknown("It cannot be checked without the account's keys.")
      const checks = named({ ...common, keyChanges, hash: none, ecdsa: none, postQuantum: none, anchor: none })
      return { verdict: verdictOf(checks), checks, keys, protection: null, weakerPeriods: [], warnings: [], ...express }
    }
    const { protection } = signer
    const ofNew = operation.kind === 'keyChange' ? await checkNewKeys(operation) : {}
    const checks = named({
      ...common,
      ...(await checkSigned(chainId, operation, signer)),
      keyChanges: checkKeyChanges(operation, periods, ofNew, fromFile),
      anchor: await checkAnchor(operation, protection, readAnchor),
    })
    const warnings = warningsOf(operation, periods, ofNew, fromFile)
    const verdict = verdictOf(checks)
    return { verdict, checks, keys, protection, weakerPeriods: weakerPeriods(periods), warnings, ...express }
  }
}

/**
 * Checks the accounts' key changes and prepares each of their keys, once. The result judges any operation of these
 * accounts that ran no later than its history reaches.
 */
export async function createJudge(chainId: number, histories: readonly KeyHistory[]): Promise<Judge> {
  const judges = new Map<Address, Judge>()
  for (const history of histories) judges.set(history.account, await accountJudge(chainId, history))
  return (operation, circumstances) => judges.get(operation.account)!(operation, circumstances)
}
