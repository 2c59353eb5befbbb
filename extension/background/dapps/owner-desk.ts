import { dropAsks, liveAsks, type OwnerAsk } from '../accounts/owner-asks.ts'
import { giveUp } from '../payments/outbox/start.ts'
import { PREVIEW_LIFE_MS } from '../payments/plan/preview.ts'
import type { DappsContext } from './context.ts'

// The approval window also shows what waits for a passkey or a hardware wallet.

/** The unanswered asks whose work is still there to be done, oldest first. A trial is shown by the page that began it. */
export async function openAsks(wallet: DappsContext): Promise<OwnerAsk[]> {
  const asks = (await liveAsks(wallet)).filter(({ signature }) => !signature)
  if (asks.length === 0) return []
  const [rows, previews, { requests }] = await Promise.all([
    wallet.outbox.all(),
    wallet.previews.get(),
    wallet.dapps.desk.get(),
  ])
  const waiting = {
    row: rows.filter(({ state }) => state === 'queued'),
    review: previews.filter(({ confirmed, createdAt }) => !confirmed && wallet.now() - createdAt <= PREVIEW_LIFE_MS),
    request: requests.filter(({ outcome }) => !outcome),
    trial: [],
  }
  return asks.filter(({ subject }) => waiting[subject.kind].some(({ id }) => id === subject.id))
}

/** The time that a confirmed row may take to ask its owner before the window closes, to open again for it. */
const ABOUT_TO_ASK_MS = 10_000

/** Whether the window has something to show for an owner, or will have in a moment. */
export async function expectsOwner(wallet: DappsContext): Promise<boolean> {
  const isAboutToAsk = (await wallet.outbox.all()).some(
    ({ state, summary, createdAt }) =>
      state === 'queued' && summary.signing?.owner && wallet.now() - createdAt < ABOUT_TO_ASK_MS,
  )
  return isAboutToAsk || (await openAsks(wallet)).length > 0
}

/** A row ends unsigned, and can be tried again. A site's request for a signature goes back to its review. */
export async function declineAsks(wallet: DappsContext, asks: readonly OwnerAsk[]): Promise<void> {
  for (const { subject, chainId, owner } of asks) {
    if (subject.kind === 'row') {
      await wallet.tracker.exclusive(chainId!, async () => {
        const row = (await wallet.outbox.all()).find(({ id }) => id === subject.id)
        const who = owner.kind === 'passkey' ? 'passkey' : 'hardware wallet'
        if (row?.state === 'queued') await giveUp(wallet, row, `The ${who} did not sign it.`)
      })
      void wallet.tracker.look(chainId!)
    }
    await dropAsks(wallet, subject)
  }
}
