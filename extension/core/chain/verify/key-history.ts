import { isAddressEqual, type Address, type Client } from 'viem'
import { keysHash, type Keys } from '../../protocol/keys.ts'
import { accountEvent, eventsAtMark, type AccountEvent, type OperationEvent } from '../events.ts'
import { logsOfReceipts } from '../logs.ts'
import { hintedBlock, hintHolds } from '../marks.ts'
import { explain, findCause, NodeRefusedError, refusalOf } from '../node-errors.ts'
import { hasKnownAlgorithm } from './signer.ts'
import type { KeyHistory } from './types.ts'

export const MAX_KEY_CHANGES = 500
/** The code with which a node says that it has dropped old blocks (EIP-4444). */
const PRUNED = 4444

type KeysEvent = Extract<AccountEvent, { kind: 'created' | 'keyChange'; keys: Keys }>

function setsKeys(event: AccountEvent): event is KeysEvent {
  return (event.kind === 'created' && event.keys !== null) || event.kind === 'keyChange'
}

async function keysEventsAt(client: Client, account: Address, mark: bigint): Promise<KeysEvent[]> {
  // Keys can go away and come back, so finding the right keys in the hinted block does not make it the right block.
  const trusted = await hintHolds(client, mark)
  try {
    return (await eventsAtMark(client, account, mark, (event) => trusted && setsKeys(event))).filter(setsKeys)
  } catch (error) {
    // A node that will not search old logs may still give a block's receipts. One that has pruned them has neither.
    const withheld = refusalOf(error) !== undefined && findCause(error, NodeRefusedError)?.code !== PRUNED
    const logs = trusted && withheld ? await logsOfReceipts(client, hintedBlock(mark)) : null
    if (!logs) throw error
    const own = logs.filter(({ address }) => isAddressEqual(address, account))
    return own.flatMap((log) => accountEvent(log) ?? []).filter(setsKeys)
  }
}

/** Follows the marks from an operation back to the account's creation. It reads a block per change, and no old state. */
async function readKeyHistory(client: Client, latest: OperationEvent): Promise<KeyHistory> {
  const { account } = latest
  const changes: KeyHistory['changes'] = []
  const cutShort = (gap: string): KeyHistory => ({ account, firstKeys: null, changes, gap })
  let marked: { mark: bigint; events: KeysEvent[] } | undefined

  for (let { nonce, proof } = latest; changes.length <= MAX_KEY_CHANGES;) {
    const mark = proof.keysMark
    try {
      if (marked?.mark !== mark) marked = { mark, events: await keysEventsAt(client, account, mark) }
    } catch (error) {
      if (refusalOf(error) === undefined) return cutShort(explain(error))
      return cutShort(
        `The node does not give the event that set them. Try a node that keeps old logs. ${explain(error)}`,
      )
    }
    // One block can hold several changes, before and after the operation. The nonce says which one ruled.
    const source = marked.events.findLast((event) => event.kind === 'created' || event.nonce < nonce)
    if (!source || (keysHash(source.keys) !== proof.keysHash && hasKnownAlgorithm(source.keys))) {
      return cutShort('The node does not have the event that set them. Try a node that keeps old logs.')
    }
    if (source.kind === 'created') return { account, firstKeys: source.keys, changes }
    changes.unshift(source)
    ;({ nonce, proof } = source)
  }
  return cutShort(`The account has had more than ${MAX_KEY_CHANGES} key changes, which is the limit.`)
}

/** For each account among `events`, its keys up to the latest of its operations. A fault of the node leaves a gap. */
export async function readKeyHistories(client: Client, events: readonly OperationEvent[]): Promise<KeyHistory[]> {
  const latest = new Map<Address, OperationEvent>()
  for (const event of events) {
    if (event.nonce >= (latest.get(event.account)?.nonce ?? 0n)) latest.set(event.account, event)
  }
  const histories: KeyHistory[] = []
  for (const event of latest.values()) histories.push(await readKeyHistory(client, event))
  return histories
}
