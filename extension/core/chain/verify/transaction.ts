import { size, zeroHash, type Client, type Hex } from 'viem'
import { getChainId } from 'viem/actions'
import { parseTxHash } from '../../input/tx-hash.ts'
import { versionOfAccount } from '../../protocol/versions.ts'
import { arrivalsOf, namePayees, wasDeclined, type Arrival } from '../arrivals.ts'
import { notesAmong, type OperationEvent } from '../events.ts'
import { askAgain } from '../lag.ts'
import { repaymentOf } from '../movement-calls.ts'
import { findCause, NodeUnavailableError } from '../node-errors.ts'
import { tokenNamer, transfersOf } from '../transfers.ts'
import { assertChainOf, explainNode, withCheckedAnswers } from './answers.ts'
import { failed, passed, skipped, unknown, type Finding } from './checks.ts'
import { labelsOf } from './file-tokens.ts'
import { parseGivenKey, type GivenKey } from './given-key.ts'
import { createJudge, type Judge } from './judge.ts'
import { readKeyHistories } from './key-history.ts'
import { markReader } from './marked.ts'
import { conclude, presentOperation } from './present.ts'
import { findTransaction, sortLogs, type Mined, type Placed } from './receipt.ts'
import type { Evidence, Judgement, KeyHistory, Reason, Verification, VerifiedOperation } from './types.ts'

export interface VerifyOptions {
  /** What to call the network in the answer. By default, the name of the client's chain. */
  networkName?: string
}

/** `evidence` is null if there is no operation, or if the node lacks a part of an account's keys. */
export interface Inspection {
  verification: Verification
  evidence: Evidence | null
}

const ANSWERS = {
  'not-found': (network) =>
    `The node of ${network} knows no transaction with this hash. It may be on another network, have been dropped, ` +
    'or be older than the node keeps. Another node may know it.',
  pending: (network) => `The transaction is known on ${network}, but is not in a block yet. Check again shortly.`,
  reverted: (network) => `The transaction failed on ${network}. Its fee was spent, and it paid nobody.`,
  'no-operation': (network) =>
    `The transaction succeeded on ${network}, but no Twofold account signed anything in it. A plain transfer or a ` +
    'deposit has no post-quantum signature to check.',
  'look-alike': (network) =>
    `The transaction on ${network} has an event that imitates a Twofold operation, from a contract that is not a ` +
    'Twofold account. It is no proof of payment.',
} satisfies Partial<Record<Reason, (network: string) => string>>

async function readAnchor(client: Client, { account, nonce, proof }: OperationEvent): Promise<Hex | Finding> {
  try {
    // An anchor is never overwritten, so the latest state has it.
    const data = versionOfAccount(account, proof.firstKeysHash)!.views.anchor!(nonce)
    const stored = await askAgain(
      () => client.request({ method: 'eth_call', params: [{ to: account, data }, 'latest'] }),
      (answer) => size(answer) === 32 && answer !== zeroHash,
    )
    return size(stored) === 32 ? stored : unknown('The node shows no such account yet. It may be behind: try again.')
  } catch (error) {
    return unknown(explainNode(error))
  }
}

function hashFailed({ checks }: Judgement): boolean {
  return checks.some(({ id, status }) => id === 'hash' && status === 'failed')
}

function isComplete({ gap }: KeyHistory): boolean {
  return gap === undefined
}

/** A transaction in which a token declined has succeeded for the chain, but no payee must take it for a payment. */
function transactionFinding(blockNumber: bigint, arrivals: Arrival[]): Finding {
  const declined = arrivals.filter(wasDeclined)
  if (declined.length === 0) return passed(`It succeeded in block ${blockNumber}.`)
  const outcome =
    declined.length === arrivals.length
      ? 'Nobody was paid any token.'
      : `Only ${arrivals.length - declined.length} of ${arrivals.length} token payments went through.`
  return failed(
    `It ran in block ${blockNumber}, but the token declined: it reported no transfer to ${namePayees(declined)}. ${outcome}`,
  )
}

async function checkOperations(
  client: Client,
  chainId: number,
  { block }: Mined,
  placed: Placed[],
  givenKey: GivenKey | null,
): Promise<{ operations: VerifiedOperation[]; histories: KeyHistory[] }> {
  const histories = await readKeyHistories(
    client,
    placed.map(({ event }) => event),
  )
  const judge = await createJudge(chainId, histories)
  const nameTokens = tokenNamer(client)
  const operations: VerifiedOperation[] = []
  for (const { event, laterLogs, direct } of placed) {
    const arrivals = event.kind === 'batch' ? arrivalsOf(event.account, event.calls, laterLogs) : []
    const transaction = transactionFinding(block.number, arrivals)
    const judgement = await judge(event, { transaction, givenKey, readAnchor: () => readAnchor(client, event) })
    const transfers = await nameTokens(transfersOf(event, laterLogs, direct))
    const operation = await presentOperation(event, judgement, transfers, await nameTokens(arrivals))
    const repayment = repaymentOf(event, notesAmong(laterLogs, event.account))
    operations.push(repayment ? { ...operation, repaid: repayment.amount } : operation)
  }
  return { operations, histories }
}

/** As `verifyTransaction`, and also gives what an evidence file holds. */
export async function inspectTransaction(
  node: Client,
  hash: string,
  publicKey?: string | Uint8Array | null,
  { networkName = node.chain?.name }: VerifyOptions = {},
): Promise<Inspection> {
  const client = withCheckedAnswers(node)
  const givenKey = publicKey?.length ? parseGivenKey(publicKey) : null
  const transactionHash = parseTxHash(hash)
  const known = { transactionHash, chainId: null as number | null, block: null, operations: [], lookAlikes: [] }
  const network = (): string => {
    if (known.chainId === null) return networkName ?? 'this network'
    return networkName ? `${networkName} (chain ${known.chainId})` : `chain ${known.chainId}`
  }
  const answer = (reason: keyof typeof ANSWERS, more: Partial<Verification> = {}): Inspection => ({
    verification: { verdict: 'unknown', reason, summary: ANSWERS[reason](network()), ...known, ...more },
    evidence: null,
  })

  const nodeError = (error: unknown): Inspection => {
    const summary = `Nothing could be checked on ${network()}. ${explainNode(error)}`
    const trouble = findCause(error, NodeUnavailableError)?.kind ?? 'other'
    return { verification: { verdict: 'unknown', reason: 'node-error', summary, trouble, ...known }, evidence: null }
  }

  let chainId: number
  let found: Awaited<ReturnType<typeof findTransaction>>
  try {
    known.chainId = chainId = await getChainId(client)
    found = await findTransaction(client, transactionHash)
  } catch (error) {
    return nodeError(error)
  }
  if (typeof found === 'string') return answer(found)
  const { block } = found
  if (!found.succeeded) return answer('reverted', { block })
  const { operations: placed, lookAlikes } = sortLogs(found)
  if (placed.length === 0) {
    return answer(lookAlikes.length > 0 ? 'look-alike' : 'no-operation', { verdict: 'not-twofold', block, lookAlikes })
  }

  const { operations, histories } = await checkOperations(client, chainId, found, placed, givenKey)
  try {
    if (operations.some(hashFailed)) await assertChainOf(client, transactionHash, chainId)
  } catch (error) {
    return nodeError(error)
  }
  const tokens = labelsOf(operations)
  const conclusion = conclude(operations, `this transaction on ${network()}`)
  const recorded = placed.map(({ event }) => event)
  return {
    verification: { ...conclusion, reason: 'checked', ...known, block, operations, lookAlikes },
    evidence: histories.every(isComplete)
      ? { chainId, transactionHash, accounts: histories, operations: recorded, ...(tokens.length > 0 && { tokens }) }
      : null,
  }
}

/**
 * Checks every Twofold operation in a transaction, and against `publicKey` (TLV or raw; hex or bytes) if one is given.
 * It throws only for a malformed hash or key, before the node is asked. A fault of the node gives `unknown`.
 */
export async function verifyTransaction(
  client: Client,
  hash: string,
  publicKey?: string | Uint8Array | null,
  options?: VerifyOptions,
): Promise<Verification> {
  return (await inspectTransaction(client, hash, publicKey, options)).verification
}

/** Verdicts for events that the caller has read from the chain, in their order. A fault of the node gives `unknown`. */
export type OperationVerifier = (events: readonly OperationEvent[]) => Promise<Judgement[]>

/** Two whole histories with the same outline are the same, unless the chain was reorganised between them. */
function outlineOf({ account, changes, registrations = [] }: KeyHistory): string {
  return [account, changes.length, ...registrations.map(({ proof }) => proof.signedHash)].join()
}

/**
 * Keys and registrations are read and checked once, and no request is made per operation. It remembers them from call to
 * call, so keep it for one pass over the chain and no longer.
 */
export function operationVerifier(node: Client, chainId: number): OperationVerifier {
  const client = withCheckedAnswers(node)
  const read = markReader(client)
  const judges = new Map<string, Judge>()
  const circumstances = {
    transaction: passed('Its event is on the chain.'),
    givenKey: null,
    readAnchor: async () => skipped('Not read: the account derives it from the signature in the event.'),
  }
  return async (events) => {
    const histories = await readKeyHistories(client, events, read)
    const id = histories.map(outlineOf).join(' ')
    const isWhole = histories.every(isComplete)
    const judge = (isWhole && judges.get(id)) || (await createJudge(chainId, histories))
    if (isWhole) judges.set(id, judge)
    const judgements: Judgement[] = []
    for (const event of events) judgements.push(await judge(event, circumstances))
    return judgements
  }
}

/** As `operationVerifier`, for one list of events. */
export function verifyOperations(
  client: Client,
  chainId: number,
  events: readonly OperationEvent[],
): Promise<Judgement[]> {
  return operationVerifier(client, chainId)(events)
}
