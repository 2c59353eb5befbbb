// Judging holds no client: the same code serves a live transaction, the history and an evidence file.
import { keccak256, zeroHash, type Address, type Hex } from 'viem'
import { keysHash } from '../../protocol/keys.ts'
import { versionOfAccount } from '../../protocol/versions.ts'
import { CHECK_NAMES, failed, named, passed, skipped, unknown, verdictOf, worst, type Finding } from './checks.ts'
import { checkGivenKey, type GivenKey } from './given-key.ts'
import { checkSigned, hasKnownAlgorithm, isWellFormed, prepareSigner, type Signer } from './signer.ts'
import type { Judgement, KeyHistory, Recorded, RecordedKeyChange, ShownProtection } from './types.ts'

/** What only a node or the reader can tell about an operation. */
export interface Circumstances {
  transaction: Finding
  /** What the account stores for the operation's nonce, or why that was not read. Called for Anchored keys only. */
  readAnchor(): Promise<Hex | Finding>
  givenKey: GivenKey | null
}

export type Judge = (operation: Recorded, circumstances: Circumstances) => Promise<Judgement>

/** The stretch of nonces that one set of keys ruled. */
interface Period {
  signer: Signer
  fromNonce: bigint
  /** What is wrong or in doubt about how these keys came into force. */
  flaw: Finding | undefined
}

const STRENGTH: Record<ShownProtection, number> = { classical: 0, 'other-verifier': 1, anchored: 1, enforced: 2 }

const OTHER_VERIFIER =
  "These keys are not Enforced: they name a verifier contract or a verifier key that is not Twofold's for this " +
  'public key. What the chain checks for this account is unknown.'

const FALSE_NEXT_SIGNATURE =
  'The post-quantum signature of the new keys is not valid. The chain does not check it for such keys, so whoever ' +
  'submitted the change could have swapped it. The change rests on the signatures of the old keys.'

/** Whether the operation says that these keys ruled when it ran. */
function checkLink({ proof }: Recorded, { keys, hash }: Signer): Finding | undefined {
  if (proof.keysHash === hash) return undefined
  return hasKnownAlgorithm(keys)
    ? failed(`The keys that signed are not those that the account's history puts in force.`)
    : unknown('The keys name an algorithm that cannot be read.')
}

async function flawOfChange(chainId: number, change: RecordedKeyChange, before: Signer): Promise<Finding | undefined> {
  const subject = `The key change at nonce ${change.nonce}`
  if (!versionOfAccount(change.account, change.proof.firstKeysHash)) return failed(`${subject} is not this account's.`)
  const signed = Object.entries(await checkSigned(chainId, change, before)).map(([id, { status, detail }]) => ({
    status,
    detail: `${CHECK_NAMES[id as keyof typeof CHECK_NAMES]}: ${detail}`,
  }))
  const flaw = worst([checkLink(change, before) ?? [], signed].flat())
  if (!flaw) return isWellFormed(change.keys) ? undefined : failed(`${subject} names keys that no account accepts.`)
  const outcome = flaw.status === 'failed' ? 'was not validly signed by the keys before it' : 'could not be checked'
  return { status: flaw.status, detail: `${subject} ${outcome}. ${flaw.detail}` }
}

async function periodsOf(chainId: number, { firstKeys, changes, gap }: KeyHistory): Promise<Period[]> {
  const periods: Period[] = []
  if (firstKeys) periods.push({ signer: await prepareSigner(firstKeys), fromNonce: 0n, flaw: undefined })
  for (const change of changes) {
    const before = periods.at(-1)?.signer
    const flaw = before ? await flawOfChange(chainId, change, before) : unknown(`Not all could be read. ${gap}`)
    periods.push({ signer: await prepareSigner(change.keys), fromNonce: change.nonce + 1n, flaw })
  }
  return periods
}

function checkAccount({ account, proof }: Recorded, { firstKeys }: KeyHistory): Finding {
  const version = versionOfAccount(account, proof.firstKeysHash)
  if (!version || (firstKeys && (keysHash(firstKeys) !== proof.firstKeysHash || !isWellFormed(firstKeys)))) {
    return failed('Its address does not follow from a Twofold factory and its first keys.')
  }
  return passed(`Its address follows from Twofold's factory (version ${version.version}) and its first keys.`)
}

function checkKeyChanges(operation: Recorded, periods: Period[]): Finding {
  const flaws = [...periods.map(({ flaw }) => flaw), checkLink(operation, periods.at(-1)!.signer)]
  const count = periods.length - 1
  return (
    worst(flaws.filter((flaw) => flaw !== undefined)) ??
    passed(
      count === 0
        ? 'The account still had its first keys.'
        : count === 1
          ? 'The one earlier change was signed by the keys before it.'
          : `Each of the ${count} earlier changes was signed by the keys before it.`,
    )
  )
}

async function checkAnchor(
  { proof }: Recorded,
  protection: ShownProtection,
  read: Circumstances['readAnchor'],
): Promise<Finding> {
  if (protection === 'enforced') return skipped('None is needed: the chain checks the signature itself.')
  if (protection === 'classical') return skipped('None is needed: there is no post-quantum signature.')
  if (protection === 'other-verifier') return skipped('None is stored for keys that name a verifier contract.')
  const anchor = await read()
  if (typeof anchor !== 'string') return anchor
  // The account stores an anchor whenever it emits such an event, so its absence is the node's doing.
  if (anchor === zeroHash) return unknown('The node shows none yet. It may be behind: try again.')
  return anchor === keccak256(proof.pqSignature)
    ? passed('The account stores the hash of this very post-quantum signature.')
    : failed('The account stores the hash of another signature.')
}

function weakerPeriods(periods: Period[]): Judgement['weakerPeriods'] {
  const strength = STRENGTH[periods.at(-1)!.signer.protection]
  return periods.slice(0, -1).flatMap(({ signer: { protection, keys }, fromNonce }, i) => {
    const untilNonce = periods[i + 1]!.fromNonce - 1n
    return STRENGTH[protection] < strength ? { protection, algorithm: keys.algorithm, fromNonce, untilNonce } : []
  })
}

async function warningsOf(operation: Recorded, signer: Signer): Promise<string[]> {
  const warnings = signer.protection === 'other-verifier' ? [OTHER_VERIFIER] : []
  if (operation.kind !== 'keyChange') return warnings
  const next = await prepareSigner(operation.keys)
  const { status } = await next.checkPostQuantum(operation.proof.signedHash, operation.nextSignatures.pq)
  return status === 'failed' ? [...warnings, FALSE_NEXT_SIGNATURE] : warnings
}

async function accountJudge(chainId: number, history: KeyHistory): Promise<Judge> {
  const allPeriods = await periodsOf(chainId, history)

  return async (operation, { transaction, readAnchor, givenKey }) => {
    const periods = allPeriods.filter(({ fromNonce }) => fromNonce <= operation.nonce)
    const signer = periods.at(-1)?.signer
    const keys = signer?.keys ?? null
    const common = { transaction, account: checkAccount(operation, history), publicKey: checkGivenKey(givenKey, keys) }
    if (!signer) {
      const keyChanges = unknown(`The account's keys could not be read. ${history.gap}`)
      const none = unknown("It cannot be checked without the account's keys.")
      const checks = named({ ...common, keyChanges, hash: none, ecdsa: none, postQuantum: none, anchor: none })
      return { verdict: verdictOf(checks), checks, keys, protection: null, weakerPeriods: [], warnings: [] }
    }
    const { protection } = signer
    const checks = named({
      ...common,
      ...(await checkSigned(chainId, operation, signer)),
      keyChanges: checkKeyChanges(operation, periods),
      anchor: await checkAnchor(operation, protection, readAnchor),
    })
    const warnings = await warningsOf(operation, signer)
    return { verdict: verdictOf(checks), checks, keys, protection, weakerPeriods: weakerPeriods(periods), warnings }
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
