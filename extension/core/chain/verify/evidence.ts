import * as z from 'zod/mini'
import { InputError } from '../../input/errors.ts'
import { decodeTextFile, MIB } from '../../input/file-text.ts'
import { isJsonObject, notJson, parseJson } from '../../input/json-object.ts'
import { askedOfTokens } from '../arrivals.ts'
import { signedEthTransfers } from '../transfers.ts'
import { skipped } from './checks.ts'
import { evidenceSchema } from './evidence-schema.ts'
import { parseGivenKey } from './given-key.ts'
import { createJudge } from './judge.ts'
import { conclude, presentOperation } from './present.ts'
import type { Evidence, Verification, VerifiedOperation } from './types.ts'

const FORMAT = 'twofold-evidence'
const VERSION = 1

/** A payment takes about 12 KiB, and each earlier key change up to 25 KiB more. */
export const MAX_EVIDENCE_BYTES = 16 * MIB

export class EvidenceError extends InputError {
  override name = 'EvidenceError'
}

function damaged(fault: string): EvidenceError {
  return new EvidenceError(`The evidence file is damaged: ${fault}. Ask for a new copy.`)
}

export function writeEvidence(evidence: Evidence): string {
  const fields = z.encode(evidenceSchema, evidence as z.output<typeof evidenceSchema>)
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...fields }, null, 2)}\n`
}

/** The judge relies on this order, and on each operation having exactly one history. */
function checkStructure({ accounts, operations }: Evidence): void {
  const listed = new Set(accounts.map(({ account }) => account))
  const used = new Set(operations.map(({ account }) => account))
  if (listed.size !== accounts.length || listed.size !== used.size || [...used].some((it) => !listed.has(it))) {
    throw damaged('its accounts are not those of its operations, once each')
  }
  for (const { account, changes } of accounts) {
    if (changes.some((change) => change.account !== account)) throw damaged('a key change is of another account')
    if (changes.some(({ nonce }, i) => i > 0 && nonce <= changes[i - 1]!.nonce)) {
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
  if (typeof json.version === 'number' && json.version > VERSION) {
    throw new EvidenceError('This evidence file is from a later release. Update Twofold to open it.')
  }
  if (json.version !== VERSION) throw damaged(`version must be ${VERSION}`)
  const parsed = z.safeParse(evidenceSchema, json)
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0]!
    throw damaged(`${z.core.toDotPath(path)} must be ${message}`)
  }
  checkStructure(parsed.data)
  return parsed.data
}

/**
 * Checks the signatures with no node. `valid` here means that keys which descend from the account's address signed
 * these operations. It does not mean that they ran, nor that those keys still ruled: only a node knows that.
 */
export async function checkEvidence(evidence: Evidence, publicKey?: string | Uint8Array | null): Promise<Verification> {
  const { chainId, transactionHash } = evidence
  const circumstances = {
    givenKey: publicKey?.length ? parseGivenKey(publicKey) : null,
    transaction: skipped('Only a node can tell whether it ran.'),
    readAnchor: async () => skipped('Only a node can read it.'),
  }
  const judge = await createJudge(chainId, evidence.accounts)
  const operations: VerifiedOperation[] = []
  for (const operation of evidence.operations) {
    operations.push(
      await presentOperation(operation, await judge(operation, circumstances), signedEthTransfers(operation), null),
    )
  }
  const conclusion = conclude(operations, `this evidence file of chain ${chainId}`)
  if (conclusion.verdict === 'valid') {
    conclusion.summary = `The signatures in this file are valid for chain ${chainId}. That does not show that anything was paid.`
  }
  if (operations.some((it) => it.kind === 'batch' && askedOfTokens(it.account, it.calls).length > 0)) {
    conclusion.summary += ' A token can decline a signed payment, and a file cannot show whether it moved.'
  }
  return { ...conclusion, reason: 'offline', transactionHash, chainId, block: null, operations, lookAlikes: [] }
}
