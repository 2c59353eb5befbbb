import { TwofoldError } from '../../core/base/errors.ts'
import { toJson } from '../../core/base/json.ts'
import { CODES, type Outcome } from '../../provider/wire.ts'
import type { DappsContext } from './context.ts'
import { failure, NOT_CONNECTED, REJECTED, RpcError } from './errors.ts'
import { declineAsks, expectsOwner, openAsks } from './owner-desk.ts'
import { setAccounts } from './sites.ts'
import type { Desk, StoredRequest } from './state.ts'

// The queue of requests that wait for the user, and the one window that shows them.

export const MAX_PER_SITE = 10
const MAX_REQUESTS = 40
/** In characters. Session storage holds 10 MB, and the unlocked key must always fit. */
const MAX_ASK_LENGTH = 300_000
const MAX_DESK_LENGTH = 2_000_000
/** After this many dismissals, a tab opens the window only when the user has just clicked or typed in it. */
export const PATIENCE = { dismissals: 2, forMs: 10 * 60_000 }
/** A decided request whose page went away while no worker ran is dropped after this time. */
const KEPT_MS = 24 * 60 * 60_000

export const isWaiting = ({ outcome, entryId }: StoredRequest): boolean => !outcome && !entryId

/** EIP-747: the site hears that the user is being asked, and never what the user decided. */
export const isAnsweredAtOnce = ({ ask }: StoredRequest): boolean => ask.kind === 'watchAsset'

/** Requests that sign nothing and ask the same are decided together: pages often ask twice. */
export function areTwins(a: StoredRequest, b: StoredRequest): boolean {
  return a.id === b.id || (a.origin === b.origin && !('account' in a.ask) && toJson(a.ask) === toJson(b.ask))
}

async function change({ dapps }: DappsContext, edit: (desk: Desk) => Partial<Desk>): Promise<void> {
  await dapps.desk.update((desk) => ({ ...desk, ...edit(desk) }))
  for (const watcher of [...dapps.watchers]) watcher()
}

export async function findRequest({ dapps }: DappsContext, id: string): Promise<StoredRequest | undefined> {
  return (await dapps.desk.get()).requests.find((request) => request.id === id)
}

export async function waitingRequest(wallet: DappsContext, id: string): Promise<StoredRequest> {
  const request = await findRequest(wallet, id)
  if (!request || !isWaiting(request)) throw new TwofoldError('This request is no longer open.')
  return request
}

export function amend(wallet: DappsContext, id: string, fields: Partial<StoredRequest>): Promise<void> {
  return change(wallet, ({ requests }) => ({
    requests: requests.map((it) => (it.id === id ? { ...it, ...fields } : it)),
  }))
}

function assertRoom({ requests, dismissals }: Desk, request: StoredRequest, gesture: boolean): void {
  const { origin, tabId, createdAt, ask } = request
  if (toJson(ask).length > MAX_ASK_LENGTH) {
    throw new RpcError(CODES.limit, `A request to approve can have at most ${MAX_ASK_LENGTH} characters.`)
  }
  const dismissed = dismissals.filter((it) => it.tabId === tabId && createdAt - it.at < PATIENCE.forMs)
  if (!gesture && dismissed.length >= PATIENCE.dismissals) {
    throw new RpcError(CODES.rejected, 'The user dismissed the last requests. Ask again after a click in the page.')
  }
  const waiting = requests.filter(isWaiting)
  // By tab too, since one page can hold frames of any number of origins.
  const fromSite = waiting.filter((other) => other.origin === origin || other.tabId === tabId)
  const full = waiting.length >= MAX_REQUESTS || toJson([...requests, request]).length > MAX_DESK_LENGTH
  if (full || fromSite.length >= MAX_PER_SITE) {
    throw new RpcError(CODES.busy, 'Too many requests already wait for the user in Twofold.')
  }
}

/** Opens the window unless it is open. Only a request that follows a click brings it to the front. */
export async function showWindow(wallet: DappsContext, focus: boolean): Promise<void> {
  const { windowId } = await wallet.dapps.desk.get()
  if (!wallet.window || (windowId !== null && (await wallet.window.show(windowId, focus)))) return
  const opened = await wallet.window.open()
  await change(wallet, () => ({ windowId: opened }))
}

export function addRequest(wallet: DappsContext, request: StoredRequest, gesture: boolean): Promise<void> {
  return wallet.dapps.deciding(async () => {
    await change(wallet, (desk) => {
      const requests = desk.requests.filter((it) => isWaiting(it) || request.createdAt - it.createdAt < KEPT_MS)
      assertRoom({ ...desk, requests }, request, gesture)
      return { requests: [...requests, request] }
    })
    await showWindow(wallet, gesture)
  })
}

/** Ends the waiting requests for which `decide` has an outcome. */
export function settle(wallet: DappsContext, decide: (request: StoredRequest) => Outcome | false): Promise<void> {
  return change(wallet, ({ requests }) => ({
    requests: requests
      .map((it) => (isWaiting(it) ? { ...it, outcome: decide(it) || undefined } : it))
      .filter((it) => isWaiting(it) || !isAnsweredAtOnce(it)),
  }))
}

export async function dismiss(
  wallet: DappsContext,
  decide: (request: StoredRequest) => Outcome | false,
): Promise<void> {
  const at = wallet.now()
  await change(wallet, ({ requests, dismissals }) => {
    const tabs = new Set(requests.filter((it) => isWaiting(it) && decide(it)).map(({ tabId }) => tabId))
    const recent = dismissals.filter((it) => at - it.at < PATIENCE.forMs)
    return { dismissals: [...recent, ...Array.from(tabs, (tabId) => ({ tabId, at }))] }
  })
  await settle(wallet, decide)
}

export function forgive(wallet: DappsContext, tabId: number): Promise<void> {
  return change(wallet, ({ dismissals }) => ({ dismissals: dismissals.filter((it) => it.tabId !== tabId) }))
}

/** The page has its answer, or is gone. A page that leaves before the user decides counts as dismissed. */
export function removeRequest(wallet: DappsContext, id: string): Promise<void> {
  return wallet.dapps.deciding(async () => {
    await dismiss(wallet, (request) => request.id === id && REJECTED)
    await change(wallet, ({ requests }) => ({ requests: requests.filter((request) => request.id !== id) }))
  })
}

export function windowClosed(wallet: DappsContext, windowId: number): Promise<void> {
  return wallet.dapps.deciding(async () => {
    if ((await wallet.dapps.desk.get()).windowId !== windowId) return
    await declineAsks(wallet, await openAsks(wallet))
    await dismiss(wallet, () => REJECTED)
    await change(wallet, () => ({ windowId: null }))
  })
}

/** The window is forgotten before it closes, so that a request which arrives just then is not taken for rejected. */
export function closeIfIdle(wallet: DappsContext): Promise<void> {
  return wallet.dapps.deciding(async () => {
    const { requests, windowId } = await wallet.dapps.desk.get()
    if (windowId === null || requests.some(isWaiting) || (await expectsOwner(wallet))) return
    await change(wallet, () => ({ windowId: null }))
    await wallet.window?.close(windowId)
  })
}

export function disconnect(wallet: DappsContext, origin: string): Promise<void> {
  return wallet.dapps.deciding(async () => {
    await setAccounts(wallet, origin, [])
    await settle(
      wallet,
      (it) => it.origin === origin && 'account' in it.ask && failure(CODES.unauthorized, NOT_CONNECTED),
    )
  })
}
