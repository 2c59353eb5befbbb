// No mark leads from a recovery to what came before it, so the account's logs are searched from the factory's block.
import type { Client } from 'viem'
import { keysHash, type Keys } from '../../protocol/keys.ts'
import type { RecordedRecovery } from '../../protocol/records.ts'
import { decodeRecoveryStart, RECOVERY_TOPICS } from '../../protocol/v2-events.ts'
import { VERSION_2 } from '../../protocol/v2.ts'
import { accountEvent, topicsOf, type OperationEvent } from '../events.ts'
import { scanLogs, type MinedLog } from '../logs.ts'
import { markedBlocks } from '../marks.ts'
import { lacking } from './marked.ts'
import type { Change, KeyHistory } from './types.ts'

const MAX_RANGES = 200
const TOO_FAR =
  'They came by a recovery, and this node gives too few blocks at a time to find it. Try a node that gives more.'

/**
 * The history that these logs tell, up to `epoch`. Null if they do not reach it or do not hang together: what a node
 * leaves out must not look like a forgery.
 */
function replay(logs: readonly MinedLog[], { account, terms, proof }: OperationEvent): KeyHistory | null {
  const created = logs[0] && accountEvent(logs[0])
  if (created?.kind !== 'created' || created.keys !== null) return null
  const changes: Change[] = []
  let [epoch, inForce, { recovery }] = [0, created.keysHash, created]
  let firstKeys: Keys | undefined
  let shown: Keys | undefined
  let started: RecordedRecovery | undefined

  for (const log of logs) {
    if (epoch === terms!.epoch) break
    const event = accountEvent(log)
    if (event?.kind === 'keysShown') {
      shown = event.keys
      if (keysHash(shown) === created.keysHash) firstKeys = { ...shown, recovery: created.recovery }
    } else if (event?.kind === 'keyChange' || event?.kind === 'recoveryChange') {
      if (event.terms!.epoch !== epoch || event.proof.keysHash !== inForce || (epoch === 0 && !firstKeys)) return null
      changes.push(event)
      if (event.kind === 'keyChange') [epoch, inForce] = [epoch + 1, keysHash(event.keys)]
      else recovery = event.recovery
    } else if (log.topics[0] === RECOVERY_TOPICS.started) {
      if (!shown || logs[logs.indexOf(log) - 1]!.logIndex !== log.logIndex - 1) return null
      started = { ...decodeRecoveryStart(log), account, keys: shown }
    } else if (log.topics[0] === RECOVERY_TOPICS.finished) {
      if (started?.epoch !== epoch || keysHash(started.recoveryKeys) !== recovery.keysHash) return null
      changes.push(started)
      ;[epoch, inForce, recovery] = [epoch + 1, keysHash(started.keys), started.recovery]
    }
  }
  if (epoch !== terms!.epoch || inForce !== proof.keysHash) return null
  if (firstKeys) return { account, firstKeys, changes }
  return { account, firstKeys: null, unshown: { keysHash: created.keysHash, recovery: created.recovery }, changes }
}

/** The keys up to those of a Full operation, which a recovery put in force. Or else why they could not be read. */
export async function readRecovered(client: Client, operation: OperationEvent): Promise<KeyHistory | string> {
  const { factory, views } = VERSION_2
  const { data, decode } = views.deployedMark
  const mark = decode(await client.request({ method: 'eth_call', params: [{ to: factory, data }, 'latest'] }))
  const { fromBlock } = await markedBlocks(client, mark)
  const topics = [...topicsOf('created', 'keysShown', 'keyChange', 'recoveryChange'), ...Object.values(RECOVERY_TOPICS)]
  const filter = { address: operation.account, topics: [topics] }

  const logs: MinedLog[] = []
  let ranges = 0
  for await (const chunk of scanLogs(client, filter, fromBlock, operation.blockNumber)) {
    logs.push(...chunk.logs)
    const history = chunk.logs.length > 0 && replay(logs, operation)
    if (history) return history
    if (++ranges === MAX_RANGES) return TOO_FAR
  }
  return lacking('every event that led to them')
}
