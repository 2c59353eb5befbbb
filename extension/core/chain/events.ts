import {
  decodeAbiParameters,
  decodeEventLog,
  getAddress,
  slice,
  toEventSelector,
  type Address,
  type Client,
  type Hash,
  type Hex,
} from 'viem'
import { accountAbi } from '../../../contracts/dist/abi.ts'
import type { Call } from '../protocol/hashes.ts'
import { fromStruct, keysHash, type Keys } from '../protocol/keys.ts'
import type { Signatures } from '../protocol/signatures.ts'
import { versionOfAccount } from '../protocol/versions.ts'
import type { AccountState } from './account.ts'
import { askAgain } from './lag.ts'
import { scanLogs, type MinedLog } from './logs.ts'
import { blocksOfMark, hintedBlock, hintHolds } from './marks.ts'
import { unlessRefused } from './node-errors.ts'

interface Located {
  account: Address
  transactionHash: Hash
  blockNumber: bigint
  logIndex: number
}

export interface Proof {
  firstKeysHash: Hex
  keysHash: Hex
  keysMark: bigint
  previousMark: bigint
  signedHash: Hex
  ecdsaSignature: Hex
  pqSignature: Hex
}

export type CreatedEvent = Located & { kind: 'created'; keys: Keys; balance: bigint }

/** A transfer's `message` is bytes here, since the chain does not demand UTF-8. */
export type OperationEvent = Located & { nonce: bigint; proof: Proof } & (
    | { kind: 'transfer'; receiver: Address; amount: bigint; message: Hex }
    | { kind: 'batch'; deadline: bigint; calls: readonly Call[] }
    | { kind: 'keyChange'; deadline: bigint; keys: Keys; nextSignatures: Signatures }
  )

/** An operation as its event records it, without where it was found. */
export type Recorded = {
  account: Address
  nonce: bigint
  proof: Omit<Proof, 'keysMark' | 'previousMark'>
} & (
  | { kind: 'transfer'; receiver: Address; amount: bigint; message: Hex }
  | { kind: 'batch'; deadline: bigint; calls: readonly Call[] }
  | { kind: 'keyChange'; deadline: bigint; keys: Keys; nextSignatures: Signatures }
)

export type AccountEvent = CreatedEvent | OperationEvent

const events = accountAbi.filter((item) => item.type === 'event')

export const EVENT_TOPICS = Object.fromEntries(events.map((event) => [event.name, toEventSelector(event)])) as Record<
  (typeof events)[number]['name'],
  Hex
>

/** The start of `Transferred`'s data, with the message as bytes. */
const AMOUNT_AND_MESSAGE = [{ type: 'uint256' }, { type: 'bytes' }] as const

/** Which word of an operation's data holds the offset of its `Proof`, whose first word is `firstKeysHash`. */
const PROOF_OFFSET_WORD: Record<Hex, number> = {
  [EVENT_TOPICS.Transferred]: 2,
  [EVENT_TOPICS.BatchExecuted]: 2,
  [EVENT_TOPICS.KeysChanged]: 5,
}

/** Read before the rest, since decoding a stranger's batch whose calls all point at one large `data` is very slow. */
function claimedFirstKeysHash({ data, topics: [topic] }: MinedLog): Hex | null {
  const word = (offset: number): Hex => slice(data, offset, offset + 32, { strict: true })
  try {
    if (topic === EVENT_TOPICS.Created) {
      const { args } = decodeEventLog({ abi: events, eventName: 'Created', data, topics: [topic] })
      return keysHash(fromStruct(args!.keys, args!.publicKey))
    }
    const position = topic && PROOF_OFFSET_WORD[topic]
    return position ? word(Number(word(32 * position))) : null
  } catch {
    return null
  }
}

function decode(log: MinedLog): AccountEvent | null {
  const { transactionHash, blockNumber, logIndex, data, topics } = log
  const located = { account: getAddress(log.address), transactionHash, blockNumber, logIndex }
  const { eventName, args } = decodeEventLog({ abi: events, data, topics })
  if (eventName === 'Received') return null
  if (eventName === 'Created') {
    return { ...located, kind: 'created', keys: fromStruct(args.keys, args.publicKey), balance: args.balance }
  }
  if (eventName === 'BatchExecuted') return { ...located, ...args, kind: 'batch' }
  if (eventName === 'Transferred') {
    return { ...located, ...args, kind: 'transfer', message: decodeAbiParameters(AMOUNT_AND_MESSAGE, data)[1] }
  }
  const { nonce, deadline, proof } = args
  const nextSignatures = { ecdsa: args.newEcdsaSignature, pq: args.newPqSignature }
  const keys = fromStruct(args.keys, args.publicKey)
  return { ...located, kind: 'keyChange', nonce, deadline, proof, keys, nextSignatures }
}

/**
 * The event in a log, or null if it is none or a look-alike. Any contract can emit these shapes, and even run the same
 * code, but only a known factory can put one at the address that the event's first keys give.
 */
export function accountEvent(log: MinedLog): AccountEvent | null {
  const firstKeysHash = claimedFirstKeysHash(log)
  return firstKeysHash && versionOfAccount(log.address, firstKeysHash) ? decode(log) : null
}

/** The account's events in the marked block, oldest first. `wanted` tells whether the block was the right one. */
export async function eventsAtMark(
  client: Client,
  account: Address,
  mark: bigint,
  wanted: (event: AccountEvent) => boolean,
): Promise<AccountEvent[]> {
  const { Created, Transferred, BatchExecuted, KeysChanged } = EVENT_TOPICS
  const filter = { address: account, topics: [[Created, Transferred, BatchExecuted, KeysChanged]] }
  async function read(fromBlock: bigint, toBlock: bigint): Promise<AccountEvent[]> {
    const found: AccountEvent[] = []
    for await (const { logs } of scanLogs(client, filter, fromBlock, toBlock)) {
      found.push(...logs.flatMap((log) => accountEvent(log) ?? []).filter((event) => event.account === account))
    }
    return found
  }

  // A wrong hint may name a block that the node does not have.
  const hinted = (await unlessRefused(read(hintedBlock(mark), hintedBlock(mark)))) ?? []
  if (hinted.some(wanted)) return hinted
  // A node that is behind answers with no logs for a block that it does not have.
  const insist = (fromBlock: bigint, toBlock: bigint): Promise<AccountEvent[]> =>
    askAgain(
      () => read(fromBlock, toBlock),
      (found) => found.length > 0,
    )
  if (hinted.length === 0 && (await hintHolds(client, mark))) {
    const again = await insist(hintedBlock(mark), hintedBlock(mark))
    if (again.some(wanted)) return again
  }
  const { fromBlock, toBlock } = await blocksOfMark(client, mark)
  return insist(fromBlock, toBlock)
}

/** The operation that used `nonce`, found by following the marks back from the last one. Null if the node lacks it. */
export async function findOperation(
  client: Client,
  account: Address,
  state: AccountState,
  nonce: bigint,
): Promise<OperationEvent | null> {
  for (let mark = state.lastMark, expected = state.nonce - 1n; expected >= nonce;) {
    const isExpected = (event: AccountEvent): boolean => event.kind !== 'created' && event.nonce === expected
    const operations = (await eventsAtMark(client, account, mark, isExpected)).filter((it) => it.kind !== 'created')
    const found = operations.find((event) => event.nonce === nonce)
    if (found || !operations.some(isExpected)) return found ?? null
    mark = operations[0]!.proof.previousMark
    expected = operations[0]!.nonce - 1n
  }
  return null
}
