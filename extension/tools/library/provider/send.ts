import { keccak256, stringToBytes, type Hash } from 'viem'
import { standingOf } from '../../../background/accounts/standing.ts'
import { RpcError } from '../../../background/dapps/errors.ts'
import { batchKeyOf } from '../../../background/dapps/sent.ts'
import { competes, isOpen, leadingAttempt, type Entry } from '../../../background/payments/outbox/entry.ts'
import { giveUp } from '../../../background/payments/outbox/start.ts'
import type { Trace } from '../../../background/payments/outbox/trace.ts'
import { actionsOf, entryView } from '../../../background/payments/outbox/view.ts'
import { toJson } from '../../../core/base/json.ts'
import { sleep } from '../../../core/chain/budget.ts'
import { findCause, NodeUnavailableError } from '../../../core/chain/node-errors.ts'
import type { Call } from '../../../core/protocol/hashes.ts'
import { CODES } from '../../../provider/wire.ts'
import { drive } from './drive.ts'
import { notSent, problemOf } from './errors.ts'
import type { Host } from './host.ts'
import { isUnpaid, outcomeOf, readPayment, wasExecuted, writePayment } from './ledger.ts'
import { carryOut, intentOf } from './review.ts'

// From a request to a transaction that a node has. An id is paid at most once, however often it is asked for.

export interface Order {
  calls: (Omit<Call, 'gas'> & { gas?: bigint })[]
  /** Only with one call that has no data. */
  message?: string
  /** The account's nonce, if the script insists on one. */
  nonce?: bigint
}

/** Each may be given up, as when fees jump between its review and its signature. */
const MAX_ROWS = 3
const MAX_TROUBLES = 3
const PAUSE_MS = { least: 100, afterTrouble: 1000, most: 4000 }

/** Gas and the nonce are left out, since a library works them out anew in each run. */
export function digestOf({ calls, message = '' }: Order): Hash {
  const movements = calls.map(({ to, value, data }) => [to.toLowerCase(), value, data.toLowerCase()])
  return keccak256(stringToBytes(toJson([movements, message])))
}

async function rowOf({ wallet }: Host, trace: Trace | undefined): Promise<Entry | undefined> {
  return (await wallet.outbox.all()).find(({ id }) => id === trace?.id)
}

/** The transaction to answer with, once a node has one. */
async function sentAs(host: Host, trace: Trace | undefined): Promise<Hash | undefined> {
  if (!trace || isUnpaid(trace)) return undefined
  if (wasExecuted(trace)) return trace.hash!
  const row = await rowOf(host, trace)
  if (!row) throw notSent('Its row in the store is damaged or gone.')
  const leading = row.state === 'pending' && !row.cancellation ? leadingAttempt(row) : undefined
  return leading?.delivery === 'accepted' || row.cause === 'no-event' ? (row.hash ?? leading?.hash) : undefined
}

async function assertNonce({ wallet, account, chainId }: Host, nonce: bigint): Promise<void> {
  const next = (await standingOf(wallet, account.id, chainId)).state?.nonce ?? 0n
  if (nonce !== next) throw notSent(`The nonce is too ${nonce < next ? 'low' : 'high'}: the account's next is ${next}.`)
}

async function addRow(host: Host, key: Hash, order: Order, earlier: Entry | undefined): Promise<void> {
  const { calls, message, nonce } = order
  if (nonce !== undefined) await assertNonce(host, nonce)
  const [digest, before] = [digestOf(order), await readPayment(host, key)]
  await writePayment(host, key, { digest, tries: before?.tries ?? [] })
  // An expiry rests on a node's word. As a retry, the outbox judges it again at the block that gives the new nonce.
  if (earlier?.state === 'expired' && before?.digest === digest && actionsOf(earlier).includes('retry')) {
    return carryOut(host, { kind: 'retry', entryId: earlier.id }, key)
  }
  const what = message ? { receiver: calls[0]!.to, amount: calls[0]!.value, message } : { calls }
  await carryOut(host, intentOf(what), key)
}

interface Progress {
  /** How many rows this request has made. */
  rows: number
  /** What it last waited for. */
  waitsFor: string
}

/** One turn. It gives a hash, or nothing if there is more to wait for. A `trouble` may pass by itself. */
async function step(
  host: Host,
  key: Hash,
  order: Order,
  progress: Progress,
): Promise<{ hash?: Hash; trouble?: unknown }> {
  let failures = await drive(host)
  let trace = await outcomeOf(host, key)
  if (isUnpaid(trace)) {
    const earlier = await rowOf(host, trace)
    if (progress.rows === MAX_ROWS) throw notSent(earlier ? entryView(earlier, null).status : 'It ended unpaid.')
    // It is reviewed only once its turn has come, so its fee is fresh, and it sees what the one before it did.
    const ahead = (await host.wallet.outbox.onChain(host.chainId)).find((row) => isOpen(row) && competes(row))
    if (ahead) {
      progress.waitsFor = `An earlier payment holds it up. That one says: “${entryView(ahead, null).status}”`
      return { trouble: failures.get(ahead.id) }
    }
    await addRow(host, key, order, earlier)
    progress.rows++
    failures = await drive(host)
    trace = await outcomeOf(host, key)
  } else if ((await readPayment(host, key))!.digest !== digestOf(order)) {
    throw new RpcError(CODES.duplicateId, 'Other calls were sent under this id already. These were not sent.')
  }
  const row = await rowOf(host, trace)
  progress.waitsFor = row ? entryView(row, null).status : ''
  return { hash: await sentAs(host, trace), trouble: trace && failures.get(trace.id) }
}

const UNPAID = 'Nothing was paid.'
const MAY_BE_PAID = 'It is signed, and may be paid or still be. Sending the same request again is safe: it pays once.'
const UNKNOWN = 'Whether it has been paid is not known. Sending the same request again is safe: it pays once.'

/** Makes sure that an unsigned row stays so, and says where the money stands. */
async function abandon(host: Host, key: Hash, error: unknown): Promise<RpcError> {
  if (error instanceof RpcError && error.code === CODES.duplicateId) return error
  const problem = problemOf(error)
  async function verdict(): Promise<string> {
    const row = await rowOf(host, await outcomeOf(host, key))
    if (row?.state === 'queued') await giveUp(host.wallet, row, problem)
    return isUnpaid(await outcomeOf(host, key)) ? UNPAID : MAY_BE_PAID
  }
  const standing = await host.turn(verdict).catch(() => UNKNOWN)
  return notSent(`${problem} ${standing}`, error, { unpaid: standing === UNPAID })
}

export async function send(host: Host, id: string, order: Order): Promise<Hash> {
  const key = batchKeyOf(id)
  const startedAt = Date.now()
  const progress: Progress = { rows: 0, waitsFor: '' }
  const unlessFinal = (error: unknown): { hash?: Hash; trouble: unknown } => {
    if (!findCause(error, NodeUnavailableError)) throw error
    return { trouble: error }
  }
  try {
    for (let troubles = 0; ;) {
      const { hash, trouble } = await host.turn(() => step(host, key, order, progress)).catch(unlessFinal)
      if (hash) {
        if (progress.rows === 0) host.tell('recognised', { id, hash })
        return hash
      }
      troubles = trouble ? troubles + 1 : 0
      const waited = Date.now() - startedAt
      if (trouble && (troubles === MAX_TROUBLES || waited >= host.timeout)) throw trouble
      if (waited >= host.timeout) throw notSent(`It did not go out within ${host.timeout} ms. ${progress.waitsFor}`)
      await sleep(Math.min(Math.max(waited / 4, trouble ? PAUSE_MS.afterTrouble : PAUSE_MS.least), PAUSE_MS.most))
    }
  } catch (error) {
    throw await abandon(host, key, error)
  }
}
