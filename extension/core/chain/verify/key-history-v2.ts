// Version 2's keys from its logs. An Express operation's mark leads to its registration, and a Full one's to its keys.
import type { Client } from 'viem'
import { keysHash, type Keys } from '../../protocol/keys.ts'
import { isOperation } from '../../protocol/records.ts'
import { originOf } from '../../protocol/v2-storage.ts'
import type { AccountEvent, OperationEvent } from '../events.ts'
import { registers } from './express.ts'
import { failure, lacking, MAX_KEY_CHANGES, TOO_MANY_CHANGES, type MarkReader } from './marked.ts'
import { readRecovered } from './recoveries.ts'
import type { KeyHistory } from './types.ts'

const REGISTRATION = 'the operation that registered the device key'

/** Adds the recovery terms that the address commits to. `first` is the account's first operation. */
async function withFirstRecovery(read: MarkReader, first: OperationEvent, keys: Keys): Promise<Keys | null> {
  const { account, proof } = first
  if (originOf(keys) === proof.firstKeysHash) return keys
  const isCreation = (event: AccountEvent) => event.kind === 'created' && event.keys === null
  const created = (await read(account, proof.previousMark, isCreation)).find(isCreation)
  const firstKeys = created && { ...keys, recovery: created.recovery }
  return firstKeys && originOf(firstKeys) === proof.firstKeysHash ? firstKeys : null
}

/** The keys up to those that signed a Full operation. */
async function readRootKeys(client: Client, read: MarkReader, latest: OperationEvent): Promise<KeyHistory> {
  const { account } = latest
  const changes: KeyHistory['changes'] = []
  const cutShort = (gap: string): KeyHistory => ({ account, firstKeys: null, changes, gap })
  try {
    for (let operation = latest; changes.length <= MAX_KEY_CHANGES;) {
      const { epoch } = operation.terms!
      const { proof } = operation
      const setsThem = (event: AccountEvent): boolean =>
        (event.kind === 'keysShown' || (event.kind === 'keyChange' && event.terms!.epoch === epoch - 1)) &&
        keysHash(event.keys) === proof.keysHash
      const marked = await read(account, proof.keysMark, setsThem)
      const sources = marked.filter(setsThem)
      const change = sources.find((event) => event.kind === 'keyChange')
      if (change) {
        changes.unshift((operation = change))
        continue
      }
      const shown = sources.find((event) => event.kind === 'keysShown')
      if (!shown) return cutShort(lacking())
      if (epoch > 0) {
        const earlier = await readRecovered(client, operation)
        if (typeof earlier === 'string') return cutShort(earlier)
        const all = [...earlier.changes, ...changes]
        return all.length > MAX_KEY_CHANGES ? cutShort(TOO_MANY_CHANGES) : { ...earlier, changes: all }
      }
      const first = marked.find(isOperation)
      const firstKeys = first && (await withFirstRecovery(read, first, shown.keys))
      return firstKeys ? { account, firstKeys, changes } : cutShort(lacking())
    }
    return cutShort(TOO_MANY_CHANGES)
  } catch (error) {
    return cutShort(failure(error))
  }
}

/** `events` are operations of one account, oldest first. */
export async function readVersion2History(
  client: Client,
  read: MarkReader,
  events: readonly OperationEvent[],
): Promise<KeyHistory> {
  const { account } = events[0]!
  const registrations = new Set<OperationEvent>()
  const gaps = new Map<bigint, string>()
  for (const event of events.filter(({ device }) => device)) {
    const mark = event.proof.keysMark
    if (gaps.has(mark)) continue
    const matches = registers(event)
    const wanted = (earlier: AccountEvent): earlier is OperationEvent => isOperation(earlier) && matches(earlier)
    try {
      const registration = (await read(account, mark, wanted)).findLast(wanted)
      if (registration) registrations.add(registration)
      else gaps.set(mark, lacking(REGISTRATION))
    } catch (error) {
      gaps.set(mark, failure(error, REGISTRATION))
    }
  }

  const [gap] = gaps.values()
  const full = [...events.filter(({ device }) => !device), ...registrations]
  const latest = full.sort((a, b) => Number(a.nonce - b.nonce)).at(-1)
  const history = latest ? await readRootKeys(client, read, latest) : { account, firstKeys: null, changes: [] }
  return { ...(gap !== undefined && { gap }), ...history, registrations: [...registrations] }
}
