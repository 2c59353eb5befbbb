import * as z from 'zod/mini'
import { InputError } from '../../input/errors.ts'
import { decodeTextFile, MIB } from '../../input/file-text.ts'
import { isJsonObject, notJson, parseJson } from '../../input/json-object.ts'
import { signedEthTransfers } from '../transfers.ts'
import { skipped } from './checks.ts'
import { evidenceSchemas } from './evidence-schema.ts'
import { requestedBy } from './file-tokens.ts'
import { parseGivenKey } from './given-key.ts'
import { createJudge } from './judge.ts'
import { conclude, presentOperation } from './present.ts'
import type { Evidence, Verification, VerifiedOperation } from './types.ts'

const FORMAT = 'twofold-evidence'
const LATEST_VERSION = 2

/** A payment takes about 12 KiB, and each earlier key change up to 25 KiB more. */
export const MAX_EVIDENCE_BYTES = 16 * MIB

export class EvidenceError extends InputError {
  override name = 'EvidenceError'
}

function damaged(fault: string): EvidenceError {
  return new EvidenceError(`The evidence file is damaged: ${fault}. Ask for a new copy.`)
}

/** Operations of version 1 accounts get version 1 of the file, which older releases open too. */
function versionOf({ operations }: Evidence): 1 | 2 {
  return operations.some(({ terms }) => terms) ? 2 : 1
}

export function writeEvidence(evidence: Evidence): string {
  const version = versionOf(evidence)
  const schema = evidenceSchemas[version]
  const fields = z.encode(schema, evidence as z.output<typeof schema>)
  return `${JSON.stringify({ format: FORMAT, version, ...fields }, null, 2)}\n`
}

/** The judge relies on this order, and on each operation having exactly one history. */
function checkStructure({ accounts, operations }: Evidence): void {
  const listed = new Set(accounts.map(({ account }) => account))
  const used = new Set(operations.map(({ account }) => account))
  if (listed.size !== accounts.length || listed.size !== used.size || [...used].some((it) => !listed.has(it))) {
    throw damaged('its accounts are not those of its operations, once each')
  }
  for (const { account, firstKeys, unshown, changes } of accounts) {
    if (firstKeys ? unshown : !unshown || changes[0]?.kind !== 'recovery') {
      throw damaged('an account must start either with its first keys or with a recovery')
    }
    if (changes.some((change) => change.account !== account)) throw damaged('a key change is of another account')
    const nonces = changes.flatMap((change) => (change.kind === 'recovery' ? [] : change.nonce))
    if (nonces.some((nonce, i) => i > 0 && nonce <= nonces[i - 1]!)) {
      throw damaged('its key changes are out of order')
    }
  }
  // A nonce is used once, so one payment listed twice would pass for two.
  if (new Set(operations.map(({ account, nonce }) => `${account}/${nonce}`)).size !== operations.length) {
    throw damaged('two operations have the same account and nonce')
  }
}

/** Reads the file's shape only. Nothing in it is believed before `checkEvidence`. */
export function readEvidence(file: Uint8Array | string): Evidence {
  const text = decodeTextFile(file, { limit: MAX_EVIDENCE_BYTES, what: 'Twofold evidence file' })
  const json = parseJson(text)
  if (json === undefined && text.includes(FORMAT)) throw new EvidenceError(notJson('evidence file'))
  if (!isJsonObject(json) || json.format !== FORMAT) {
    throw new EvidenceError('This is not a Twofold evidence file. Choose a file that the verifier saved.')
  }
  if (typeof json.version === 'number' && json.version > LATEST_VERSION) {
    throw new EvidenceError('This evidence file is from a later release. Update Twofold to open it.')
  }
  if (json.version !== 1 && json.version !== 2) throw damaged('version must be 1 or 2')
  const parsed = z.safeParse(evidenceSchemas[json.version], json)
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!
    throw damaged(`${z.core.toDotPath(path)} must be ${message}`)
  }
  if (versionOf(parsed.data) !== json.version) throw damaged('none of its operations has the terms of version 2')
  checkStructure(parsed.data)
  return parsed.data
}

/**
 * Checks the signatures with no node. `valid` here means that keys which descend from the account's address signed
 * these operations. It does not mean that they ran, nor that those keys still ruled or were not revoked: only a node knows that.
 */
export async function checkEvidence(evidence: Evidence, publicKey?: string | Uint8Array | null): Promise<Verification> {
  const { chainId, transactionHash } = evidence
  const circumstances = {
    givenKey: publicKey?.length ? parseGivenKey(publicKey) : null,
    transaction: skipped('Only a node can tell whether it ran.'),
    readAnchor: async () => skipped('Only a node can read it.'),
    fromFile: true,
  }
  const judge = await createJudge(chainId, evidence.accounts)
  const operations: VerifiedOperation[] = []
  for (const operation of evidence.operations) {
    const judgement = await judge(operation, circumstances)
    const shown = await presentOperation(operation, judgement, signedEthTransfers(operation), null)
    operations.push({ ...shown, requested: requestedBy(operation, evidence) })
  }
  const conclusion = conclude(operations, `this evidence file of chain ${chainId}`)
  if (conclusion.verdict === 'valid') {
    const but = operations.some(({ warnings }) => warnings.length > 0) ? ', but read the warning below' : ''
    conclusion.summary = `The signatures in this file are valid for chain ${chainId}${but}. That does not show that anything was paid.`
  }
  const requested = operations.flatMap((operation) => operation.requested ?? [])
  if (requested.length > 0) {
    conclusion.summary += ' A token can decline a signed payment, and a file cannot show whether it moved.'
  }
  if (requested.some(({ claimed }) => claimed)) {
    conclusion.summary += " The token's symbol and decimals are not checked."
  }
  return { ...conclusion, reason: 'offline', transactionHash, chainId, block: null, operations, lookAlikes: [] }
}
