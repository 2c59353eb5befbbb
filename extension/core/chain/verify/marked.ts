// Reading the events that an operation's marks point to.
import type { Address, Client } from 'viem'
import { eventsAmong, eventsAtMark, type AccountEvent } from '../events.ts'
import { logsOfReceipts } from '../logs.ts'
import { hintedBlock, hintHolds } from '../marks.ts'
import { findCause, NodeRefusedError, refusalOf } from '../node-errors.ts'
import { explainNode } from './answers.ts'

export const MAX_KEY_CHANGES = 500
export const TOO_MANY_CHANGES = `The account has had more than ${MAX_KEY_CHANGES} key changes, which is the limit.`

/** The code with which a node says that it has dropped old blocks (EIP-4444). */
const PRUNED = 4444

type Wanted = (event: AccountEvent) => boolean

/** An account's events in the marked block, oldest first. */
export type MarkReader = (account: Address, mark: bigint, wanted: Wanted) => Promise<AccountEvent[]>

async function eventsAt(client: Client, account: Address, mark: bigint, wanted: Wanted): Promise<AccountEvent[]> {
  // Keys can go away and come back, so finding the right keys in the hinted block does not make it the right block.
  const trusted = await hintHolds(client, mark)
  try {
    return await eventsAtMark(client, account, mark, (event) => trusted && wanted(event))
  } catch (error) {
    // A node that will not search old logs may still give a block's receipts. One that has pruned them has neither.
    const withheld = refusalOf(error) !== undefined && findCause(error, NodeRefusedError)?.code !== PRUNED
    const logs = trusted && withheld ? await logsOfReceipts(client, hintedBlock(mark)) : null
    if (!logs) throw error
    return eventsAmong(logs, account)
  }
}

/** It asks for no mark again whose answer has what is wanted, for as long as the returned function lives. */
export function markReader(client: Client): MarkReader {
  const answers = new Map<string, AccountEvent[]>()
  return async (account, mark, wanted) => {
    const id = `${account}/${mark}`
    if (!answers.get(id)?.some(wanted)) answers.set(id, await eventsAt(client, account, mark, wanted))
    return answers.get(id)!
  }
}

/** `event` completes "The node does not have". */
export function lacking(event = 'the event that set them'): string {
  return `The node does not have ${event}. Try a node that keeps old logs.`
}

export function failure(error: unknown, event = 'the event that set them'): string {
  if (refusalOf(error) === undefined) return explainNode(error)
  return `The node does not give ${event}. Try a node that keeps old logs. ${explainNode(error)}`
}
