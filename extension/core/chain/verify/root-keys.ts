// Version 2's root keys, followed back mark by mark through key changes and recoveries to the account's creation.
import type { Address, Hex } from 'viem'
import { keysHash } from '../../protocol/keys.ts'
import { isOperation } from '../../protocol/records.ts'
import { originOf } from '../../protocol/v2-storage.ts'
import type { AccountEvent, OperationEvent } from '../events.ts'
import { failure, lacking, MAX_KEY_CHANGES, TOO_MANY_CHANGES, type MarkReader } from './marked.ts'
import type { Change, KeyHistory } from './types.ts'

/** The keys of an epoch, and where they were shown. */
interface Pointer {
  epoch: number
  keysHash: Hex
  keysMark: bigint
}

type Beginning = Pick<KeyHistory, 'firstKeys' | 'unshown'>

const isCreation = (event: AccountEvent) => event.kind === 'created' && event.keys === null
const isRecoveryChange = (event: AccountEvent) => event.kind === 'recoveryChange'

function signersOf({ terms, proof }: OperationEvent): Pointer {
  return { epoch: terms!.epoch, keysHash: proof.keysHash, keysMark: proof.keysMark }
}

/** The epoch in which it was signed. */
function epochOf(change: Change): number {
  return change.kind === 'recovery' ? change.epoch : change.terms!.epoch
}

/** The first keys with the recovery terms that the address commits to. Null if the node lacks a part. */
async function readBeginning(read: MarkReader, account: Address, pointer: Pointer): Promise<Beginning | null> {
  const marked = await read(account, pointer.keysMark, (event) => isCreation(event) || event.kind === 'keysShown')
  const first = marked.find(isOperation)
  if (!first) {
    const created = marked.find(isCreation)
    return created ? { firstKeys: null, unshown: { keysHash: created.keysHash, recovery: created.recovery } } : null
  }
  const shown = marked.filter((event) => event.kind === 'keysShown').map(({ keys }) => keys)
  const keys = shown.find((some) => keysHash(some) === pointer.keysHash)
  if (!keys) return null
  if (originOf(keys) === first.proof.firstKeysHash) return { firstKeys: keys }
  const created = (await read(account, first.proof.previousMark, isCreation)).find(isCreation)
  const firstKeys = created && { ...keys, recovery: created.recovery }
  return firstKeys && originOf(firstKeys) === first.proof.firstKeysHash ? { firstKeys } : null
}

/** The contract has checked all this, so a mismatch means that the node left an event out, and is no forgery. */
function hangsTogether({ firstKeys, unshown }: Beginning, changes: readonly Change[]): boolean {
  if (unshown && changes[0]?.kind !== 'recovery') return false
  let terms = (firstKeys ?? unshown)?.recovery
  for (const change of changes) {
    if (change.kind === 'recovery' && keysHash(change.recoveryKeys) !== terms?.keysHash) return false
    if (change.kind !== 'keyChange') terms = change.recovery
  }
  return true
}

/** The keys up to those that signed a Full operation. It reads a block or two per change, and searches no logs. */
export async function readRootKeys(read: MarkReader, latest: OperationEvent): Promise<KeyHistory> {
  const { account } = latest
  const changes: Change[] = []
  const recoveryChanges = new Map<bigint, Change>()
  // A recovery cannot be judged without all that came before it.
  const cutShort = (gap: string): KeyHistory => {
    const judgeable = changes.slice(changes.findLastIndex(({ kind }) => kind === 'recovery') + 1)
    return { account, firstKeys: null, changes: judgeable, gap }
  }
  try {
    let pointer = signersOf(latest)
    while (pointer.epoch > 0) {
      const { epoch, keysHash: wanted, keysMark } = pointer
      const setsThem = (event: AccountEvent): boolean =>
        ((event.kind === 'keyChange' && event.terms!.epoch === epoch - 1) ||
          (event.kind === 'keysShown' && event.start?.signed.epoch === epoch - 1)) &&
        keysHash(event.keys) === wanted
      // A key change or a new start ends a pending recovery, so the last one in the block is the one that counted.
      const source = (await read(account, keysMark, setsThem)).findLast(setsThem)
      if (source?.kind === 'keyChange') {
        changes.unshift(source)
        pointer = signersOf(source)
      } else if (source?.kind === 'keysShown' && source.start) {
        const { signed, replaced } = source.start
        changes.unshift({ ...signed, account, keys: source.keys })
        pointer = { epoch: signed.epoch, keysHash: replaced.keysHash, keysMark: replaced.keysMark }
        if (replaced.recoveryMark !== 0n) {
          const change = (await read(account, replaced.recoveryMark, isRecoveryChange)).findLast(isRecoveryChange)
          if (!change) return cutShort(lacking('the change of the recovery terms that led to them'))
          recoveryChanges.set(change.nonce, change)
        }
      } else return cutShort(lacking())
      if (changes.length + recoveryChanges.size > MAX_KEY_CHANGES) return cutShort(TOO_MANY_CHANGES)
    }

    const beginning = await readBeginning(read, account, pointer)
    // The sort is stable, so a change of the recovery terms stays before whatever ended its epoch.
    const all = [...recoveryChanges.values(), ...changes].sort((a, b) => epochOf(a) - epochOf(b))
    return beginning && hangsTogether(beginning, all) ? { account, ...beginning, changes: all } : cutShort(lacking())
  } catch (error) {
    return cutShort(failure(error))
  }
}
