// Which keys ruled an account when, and whether each set came into force as it should.
import { zeroHash } from 'viem'
import { keysHash, type RecoveryTerms } from '../../protocol/keys.ts'
import type { RecordedRecovery } from '../../protocol/records.ts'
import { recoveryHash } from '../../protocol/v2-hashes.ts'
import { versionOfAccount } from '../../protocol/versions.ts'
import { blamed, failed, flawAmong, unknown, worst, type Finding } from './checks.ts'
import { checkNewKeys, describeDoubt } from './new-keys.ts'
import {
  checkSigned,
  flawOfPair,
  hasKnownAlgorithm,
  isWellFormed,
  prepareSigner,
  unlessOutOfRange,
  type Signer,
} from './signer.ts'
import type { Change, KeyHistory, Recorded } from './types.ts'

/** The stretch of nonces that one set of keys ruled. */
export interface Period {
  signer: Signer
  /** A recovery uses no nonce, so after one this is only the least that it can be. */
  fromNonce: bigint
  /** Always 0 in version 1. */
  epoch: number
  source: 'creation' | 'keyChange' | 'recovery'
  /** What is wrong or in doubt about how these keys came into force. */
  flaw: Finding | undefined
  /** Set if these keys' own signature on their key change does not verify, although the change stands. */
  doubt?: string
}

export const NOT_IN_FORCE = "The keys that signed are not those that the account's history puts in force."

/** Whether the account's contracts could emit it. Only an altered file has what they could not. */
export function isPossible(operation: Recorded): boolean {
  const { account, kind, proof, terms, device, deadline } = operation
  if (versionOfAccount(account, proof.firstKeysHash)?.hasTerms !== !!terms) return false
  if (!terms) return !device && kind !== 'recoveryChange' && (kind !== 'transfer' || deadline === undefined)
  if (!device) return kind !== 'keyChange' || terms.slotChange?.kind !== 'register'
  return (kind === 'transfer' || kind === 'batch') && !terms.slotChange && proof.keysHash === zeroHash
}

/** Whether the operation says that these keys ruled when it ran. An Express one names them only by its epoch. */
export function checkLink({ nonce, proof, terms, device }: Recorded, period: Period): Finding | undefined {
  const { keys, hash } = period.signer
  if (terms && (terms.epoch !== period.epoch || nonce < period.fromNonce)) return failed(NOT_IN_FORCE)
  if (device || proof.keysHash === hash) return undefined
  return hasKnownAlgorithm(keys) ? failed(NOT_IN_FORCE) : unknown('The keys name an algorithm that cannot be read.')
}

/** For what only the keys of a period themselves can sign, and no device key. */
export async function flawOfFull(chainId: number, operation: Recorded, period: Period): Promise<Finding | undefined> {
  if (operation.device || !isPossible(operation)) return failed('No account accepts it.')
  const signed = flawAmong(await checkSigned(chainId, operation, period.signer))
  return worst([checkLink(operation, period) ?? [], signed ?? []].flat())
}

async function flawOfChange(
  chainId: number,
  change: Exclude<Change, RecordedRecovery>,
  before: Period,
): Promise<Finding | undefined> {
  const subject = `The ${change.kind === 'keyChange' ? 'key change' : 'change of recovery terms'} at nonce ${change.nonce}`
  if (!versionOfAccount(change.account, change.proof.firstKeysHash)) return failed(`${subject} is not this account's.`)
  return blamed(subject, 'the keys before it', await flawOfFull(chainId, change, before))
}

async function flawOfRecovery(
  chainId: number,
  start: RecordedRecovery,
  epoch: number,
  terms: RecoveryTerms | undefined,
): Promise<Finding | undefined> {
  const { keys, recoveryKeys } = start
  const hash = unlessOutOfRange(() => recoveryHash(chainId, start))
  const isAccepted = hash && start.epoch === epoch && [keys, recoveryKeys].every((some) => isWellFormed(some, 2))
  if (!isAccepted) return failed('A recovery is not one that the account would have accepted.')
  if (keysHash(recoveryKeys) !== terms?.keysHash) return failed("A recovery is not by the account's recovery keys.")
  return (
    blamed('A recovery', 'the recovery keys', await flawOfPair(hash, start.signatures, recoveryKeys)) ??
    blamed('A recovery', 'the new keys', await flawOfPair(hash, start.nextSignatures, keys))
  )
}

export async function periodsOf(chainId: number, history: KeyHistory): Promise<Period[]> {
  const { firstKeys, unshown, changes, gap } = history
  const periods: Period[] = []
  if (firstKeys) {
    periods.push({
      signer: await prepareSigner(firstKeys),
      fromNonce: 0n,
      epoch: 0,
      source: 'creation',
      flaw: undefined,
    })
  }
  let recoveryTerms = (firstKeys ?? unshown)?.recovery
  let fromNonce = 0n
  // A false change of the recovery terms leaves the keys in force as they are, and counts against all later ones.
  const flaws: Finding[] = []
  for (const change of changes) {
    const before = periods.at(-1)
    const flaw =
      change.kind === 'recovery'
        ? await flawOfRecovery(chainId, change, before?.epoch ?? 0, recoveryTerms)
        : before
          ? await flawOfChange(chainId, change, before)
          : unknown(`Not all could be read. ${gap}`)
    const ofNew = change.kind === 'keyChange' ? await checkNewKeys(change) : {}
    flaws.push(...[flaw, ofNew.flaw].filter((found) => found !== undefined))
    if (change.kind !== 'recovery') fromNonce = change.nonce + 1n
    if (change.kind !== 'keyChange') recoveryTerms = change.recovery
    if (change.kind === 'recoveryChange') continue
    const epoch = change.kind === 'recovery' ? change.epoch + 1 : change.terms ? change.terms.epoch + 1 : 0
    periods.push({
      signer: await prepareSigner(change.keys),
      fromNonce,
      epoch,
      source: change.kind,
      flaw: worst(flaws),
      doubt: ofNew.doubt && describeDoubt(fromNonce - 1n, ofNew.doubt),
    })
  }
  return periods
}

/** The periods up to an operation's own. Empty if that one is not among them. */
export function periodsUpTo(periods: readonly Period[], { nonce, terms }: Recorded): Period[] {
  if (!terms) return periods.filter(({ fromNonce }) => fromNonce <= nonce)
  return periods.slice(0, periods.findIndex(({ epoch }) => epoch === terms.epoch) + 1)
}
