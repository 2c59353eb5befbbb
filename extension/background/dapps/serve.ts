import { CODES, MAX_REQUEST_LENGTH, type Answer, type Outcome, type PortRequest } from '../../provider/wire.ts'
import { leadingAttempt } from '../payments/outbox/entry.ts'
import type { DappsContext } from './context.ts'
import { addRequest, findRequest, isAnsweredAtOnce, isWaiting, removeRequest, showWindow } from './desk.ts'
import { failure, outcomeOfError, REJECTED, RpcError } from './errors.ts'
import { parseJson } from './limits.ts'
import { METHODS } from './methods.ts'
import type { Fields } from './params.ts'
import { findEntry } from './sent.ts'
import { siteState } from './sites.ts'
import type { Caller, StoredRequest } from './state.ts'

// One request of a page, from its text to its answer.

const OUTBOX_POLL_MS = 100

/** The page's end of one request. */
export interface Line {
  /** Aborted once the page has its answer, or is gone. */
  signal: AbortSignal
  waiting(): void
}

/** Null while the outbox has not got far enough to tell. The reasons stay in the wallet: they name the fee address. */
async function outcomeOfEntry(wallet: DappsContext, { ask, entryId }: StoredRequest): Promise<Outcome | null> {
  const entry = await findEntry(wallet, entryId!)
  if (!entry) return failure(CODES.notSent, "It is not in Twofold's outbox, and will not be sent.")
  if (ask.kind === 'calls' && ask.batchId !== null) return { result: { id: ask.batchId } }
  const attempt = leadingAttempt(entry)
  const hash = attempt?.delivery === 'accepted' ? attempt.hash : entry.hash
  if (hash) return { result: hash }
  if (entry.state === 'queued' || entry.state === 'pending') return null
  return entry.state === 'executable'
    ? failure(CODES.notSent, 'It was signed, but could not be sent. Open Twofold to send it again or to cancel it.')
    : failure(CODES.notSent, 'It was not sent, and nothing moved. Twofold shows why in its activity.')
}

async function currentOutcome(wallet: DappsContext, id: string): Promise<Outcome | 'user' | 'outbox'> {
  // In the queue, so that an approval that is half done is never seen.
  const request = await wallet.dapps.deciding(() => findRequest(wallet, id))
  if (!request) return REJECTED
  if (isWaiting(request)) return 'user'
  return request.outcome ?? (await outcomeOfEntry(wallet, request)) ?? 'outbox'
}

async function awaitOutcome(wallet: DappsContext, id: string, { signal, waiting }: Line): Promise<Outcome> {
  const { watchers } = wallet.dapps
  let wake = (): void => {}
  const watcher = (): void => wake()
  watchers.add(watcher)
  signal.addEventListener('abort', watcher)
  waiting()
  try {
    while (!signal.aborted) {
      const changed = new Promise<void>((resolve) => (wake = resolve))
      const outcome = await currentOutcome(wallet, id)
      if (typeof outcome === 'object') return outcome
      if (outcome === 'outbox') setTimeout(watcher, OUTBOX_POLL_MS)
      await changed
    }
    return REJECTED
  } finally {
    watchers.delete(watcher)
    const remove = (): void => void removeRequest(wallet, id).catch(() => {})
    if (signal.aborted) remove()
    else signal.addEventListener('abort', remove)
  }
}

function readRequest(text: string): { method: string; params: unknown[] } {
  if (text.length > MAX_REQUEST_LENGTH) throw new RpcError(CODES.limit, 'The request is too large.')
  const { method, params } = (parseJson(text, 'The request') ?? {}) as Fields
  if (typeof method !== 'string' || (params !== undefined && typeof params !== 'object')) {
    throw new RpcError(CODES.invalidRequest, 'A request has a method, and params that are an array or an object.')
  }
  if (!Object.hasOwn(METHODS, method))
    throw new RpcError(CODES.unsupported, `Twofold does not support ${method.slice(0, 64)}.`)
  return { method, params: Array.isArray(params) ? params : params ? [params] : [] }
}

/** A request that an earlier worker stored is taken up where it stands. */
async function resume(wallet: DappsContext, id: string): Promise<StoredRequest | undefined> {
  const request = await findRequest(wallet, id)
  if (request && isWaiting(request)) {
    await wallet.dapps.deciding(async () => {
      if ((await wallet.dapps.desk.get()).windowId === null) await showWindow(wallet, false)
    })
  }
  return request
}

/** It never throws. The state goes with the answers that may change it, so that events come before results. */
export async function serve(wallet: DappsContext, caller: Caller, request: PortRequest, line: Line): Promise<Answer> {
  const { origin } = caller
  const { gesture } = request
  // No origin can name another's request.
  const id = `${origin} ${request.id}`
  try {
    let stored = request.again ? await resume(wallet, id) : undefined
    if (!stored) {
      wallet.dapps.countRequest(origin)
      const { method, params } = readRequest(request.text)
      const step = await METHODS[method]!({ wallet, origin, gesture }, params)
      if ('result' in step)
        return /accounts|Permissions/i.test(method) ? { ...step, state: await siteState(wallet, origin) } : step
      stored = { ...caller, id, ask: step.ask, createdAt: wallet.now() }
      await addRequest(wallet, stored, gesture)
    }
    if (isAnsweredAtOnce(stored)) return { result: true }
    const outcome = await awaitOutcome(wallet, id, line)
    return { ...outcome, state: await siteState(wallet, origin).catch(() => undefined) }
  } catch (error) {
    return outcomeOfError(error)
  }
}
