import { getAddress, isAddressEqual, type Address, type Client, type Hex } from 'viem'
import type { EventKind } from '../protocol/contract-version.ts'
import {
  isOperation,
  OPERATION_KINDS,
  type AccountEvent,
  type AccountNote,
  type AccountState,
  type KeysShownEvent,
  type OperationEvent,
} from '../protocol/records.ts'
import { CONTRACT_VERSIONS, isAccountOf } from '../protocol/versions.ts'
import { askAgain } from './lag.ts'
import { scanLogs, type MinedLog } from './logs.ts'
import { blocksOfMark, hintedBlock, hintHolds } from './marks.ts'
import { unlessRefused } from './node-errors.ts'

export type { AccountEvent, OperationEvent, Recorded } from '../protocol/records.ts'

/** The first topics of these kinds of event, in every version: a log may come from anyone's account. */
export function topicsOf(...kinds: EventKind[]): Hex[] {
  return [...new Set(CONTRACT_VERSIONS.flatMap(({ events }) => kinds.flatMap((kind) => events.topics[kind] ?? [])))]
}

/** Whether a log has the topic of one of these kinds. Only `accountEvent` tells whether it is genuine. */
export function looksLike({ topics: [topic] }: { topics: readonly Hex[] }, ...kinds: EventKind[]): boolean {
  return CONTRACT_VERSIONS.some(({ events }) => kinds.some((kind) => topic && events.topics[kind] === topic))
}

/** The payment that a log reports as received, or null. The caller makes sure that the log is the account's. */
export function receivedIn(log: MinedLog): { sender: Address; amount: bigint } | null {
  const version = CONTRACT_VERSIONS.find(({ events }) => events.topics.received === log.topics[0])
  return version?.events.decodeReceived(log) ?? null
}

/**
 * The event in a log, or null if it is none or a look-alike. Any contract can emit these shapes, and even run the same
 * code, but only a known factory can put one at the address that the event's first keys give.
 */
export function accountEvent(log: MinedLog): AccountEvent | null {
  const version = CONTRACT_VERSIONS.find((known) => {
    const firstKeysHash = known.events.claimedFirstKeysHash(log)
    return firstKeysHash !== null && isAccountOf(known, log.address, firstKeysHash)
  })
  if (!version) return null
  const { transactionHash, blockNumber, logIndex } = log
  return version.events.decode(log, { account: getAddress(log.address), transactionHash, blockNumber, logIndex })
}

/** The notes of an account that is known to be one. */
export function notesAmong(logs: readonly MinedLog[], account: Address): AccountNote[] {
  return logs
    .filter(({ address }) => isAddressEqual(address, account))
    .flatMap((log) => CONTRACT_VERSIONS.flatMap(({ events }) => events.decodeNote?.(log) ?? []))
}

/** The start of a recovery is the log right after that of its new keys. */
function withStart(shown: KeysShownEvent, logs: readonly MinedLog[]): KeysShownEvent {
  const next = logs.find((log) => log.transactionHash === shown.transactionHash && log.logIndex === shown.logIndex + 1)
  if (!next || !isAddressEqual(next.address, shown.account)) return shown
  const [start] = CONTRACT_VERSIONS.flatMap(({ events }) => events.decodeStart?.(next) ?? [])
  return start ? { ...shown, start } : shown
}

/** The account's events among the logs of whole transactions. */
export function eventsAmong(logs: readonly MinedLog[], account: Address): AccountEvent[] {
  const events = logs.flatMap((log) => accountEvent(log) ?? []).filter((event) => event.account === account)
  const voided = events.length > 0 ? notesAmong(logs, account).filter((note) => note.kind === 'voided') : []
  return events.map((event) => {
    if (event.kind === 'keysShown') return withStart(event, logs)
    const note = voided.find(({ nonce }) => isOperation(event) && event.nonce === nonce)
    return note ? { ...event, voidsFrom: note.first } : event
  })
}

function firstNonce({ voidsFrom, nonce }: OperationEvent): bigint {
  return voidsFrom ?? nonce
}

/** Whether the operation has this nonce, or has passed over it. */
export function usesNonce(event: OperationEvent, nonce: bigint): boolean {
  return firstNonce(event) <= nonce && nonce <= event.nonce
}

/** The account's events in the marked block, oldest first. `wanted` tells whether the block was the right one. */
export async function eventsAtMark(
  client: Client,
  account: Address,
  mark: bigint,
  wanted: (event: AccountEvent) => boolean,
): Promise<AccountEvent[]> {
  const filter = {
    address: account,
    topics: [topicsOf('created', 'keysShown', 'recoveryStart', 'voided', ...OPERATION_KINDS)],
  }
  async function read(fromBlock: bigint, toBlock: bigint): Promise<AccountEvent[]> {
    const found: AccountEvent[] = []
    for await (const { logs } of scanLogs(client, filter, fromBlock, toBlock)) {
      found.push(...eventsAmong(logs, account))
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

/**
 * The operation that used `nonce`, or the cancellation that passed over it. It is found by following the marks back from
 * the last one. Null if the node lacks it.
 */
export async function findOperation(
  client: Client,
  account: Address,
  state: AccountState,
  nonce: bigint,
): Promise<OperationEvent | null> {
  for (let mark = state.lastMark, expected = state.nonce - 1n; expected >= nonce;) {
    const isExpected = (event: AccountEvent): boolean => isOperation(event) && event.nonce === expected
    const operations = (await eventsAtMark(client, account, mark, isExpected)).filter(isOperation)
    const found = operations.find((event) => usesNonce(event, nonce))
    if (found || !operations.some(isExpected)) return found ?? null
    mark = operations[0]!.proof.previousMark
    expected = firstNonce(operations[0]!) - 1n
  }
  return null
}
