// Version 2's keys from its logs. An Express operation's mark leads to its registration, and a Full one's to its keys.
import { isOperation } from '../../protocol/records.ts'
import type { AccountEvent, OperationEvent } from '../events.ts'
import { registers } from './express.ts'
import { failure, lacking, type MarkReader } from './marked.ts'
import { readRootKeys } from './root-keys.ts'
import type { KeyHistory } from './types.ts'

const REGISTRATION = 'the operation that registered the device key'

/** `events` are operations of one account, oldest first. */
export async function readVersion2History(read: MarkReader, events: readonly OperationEvent[]): Promise<KeyHistory> {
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
  const history = latest ? await readRootKeys(read, latest) : { account, firstKeys: null, changes: [] }
  return { ...(gap !== undefined && { gap }), ...history, registrations: [...registrations] }
}
