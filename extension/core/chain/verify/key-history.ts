import type { Address, Client } from 'viem'
import { keysHash, type Keys } from '../../protocol/keys.ts'
import type { AccountEvent, OperationEvent } from '../events.ts'
import { readVersion2History } from './key-history-v2.ts'
import { failure, lacking, markReader, MAX_KEY_CHANGES, TOO_MANY_CHANGES, type MarkReader } from './marked.ts'
import { hasKnownAlgorithm } from './signer.ts'
import type { KeyHistory } from './types.ts'

type KeysEvent = Extract<AccountEvent, { kind: 'created' | 'keyChange'; keys: Keys }>

function setsKeys(event: AccountEvent): event is KeysEvent {
  return (event.kind === 'created' && event.keys !== null) || event.kind === 'keyChange'
}

/** Follows the marks from an operation back to the account's creation. It reads a block per change, and no old state. */
async function readVersion1History(read: MarkReader, latest: OperationEvent): Promise<KeyHistory> {
  const { account } = latest
  const changes: KeyHistory['changes'] = []
  const cutShort = (gap: string): KeyHistory => ({ account, firstKeys: null, changes, gap })

  for (let { nonce, proof } = latest; changes.length <= MAX_KEY_CHANGES;) {
    let marked: KeysEvent[]
    try {
      marked = (await read(account, proof.keysMark, setsKeys)).filter(setsKeys)
    } catch (error) {
      return cutShort(failure(error))
    }
    // One block can hold several changes, before and after the operation. The nonce says which one ruled.
    const source = marked.findLast((event) => event.kind === 'created' || event.nonce < nonce)
    if (!source || (keysHash(source.keys) !== proof.keysHash && hasKnownAlgorithm(source.keys)))
      return cutShort(lacking())
    if (source.kind === 'created') return { account, firstKeys: source.keys, changes }
    changes.unshift(source)
    ;({ nonce, proof } = source)
  }
  return cutShort(TOO_MANY_CHANGES)
}

/**
 * For each account among `events`, its keys up to the latest of its operations, and the registrations of the device
 * keys that signed. A fault of the node leaves a gap.
 */
export async function readKeyHistories(
  client: Client,
  events: readonly OperationEvent[],
  read = markReader(client),
): Promise<KeyHistory[]> {
  const byAccount = new Map<Address, OperationEvent[]>(events.map(({ account }) => [account, []]))
  for (const event of events) byAccount.get(event.account)!.push(event)
  const histories: KeyHistory[] = []
  for (const own of byAccount.values()) {
    const latest = own.sort((a, b) => Number(a.nonce - b.nonce)).at(-1)!
    histories.push(await (latest.terms ? readVersion2History(read, own) : readVersion1History(read, latest)))
  }
  return histories
}
