import { TwofoldError } from '../../protocol/errors.ts'
import { keysHash } from '../../protocol/keys.ts'
import { findAccount, withAccount } from '../accounts.ts'
import { PREVIEW_LIFE_MS, type StoredPreview } from '../preview/preview.ts'
import type { Wallet } from '../wallet.ts'
import { isOpen, isOwed, type Entry } from './entry.ts'
import { assertOffered, sendFollowUp } from './follow-up.ts'
import { MAX_OPEN_ENTRIES, MAX_OWED_ENTRIES } from './store.ts'

/** The ids follow from the preview's, so a second Confirm finds the entries of the first. */
function entriesOf({ id, accountId, chainId, genesis, origin, steps }: StoredPreview, now: number): Entry[] {
  return steps.map(({ summary, request, terms, operation = null }, i) => ({
    ...{ id: `${id}.${i}`, accountId, chainId, genesis, createdAt: now, origin, summary, request, terms },
    after: i === 0 ? null : `${id}.${i - 1}`,
    ...{ operation, cancellation: null, attempts: [] },
    ...{ state: 'queued', cause: null, detail: null, hash: null, receipt: null, settledAt: null },
  }))
}

/** From here on the new keys of a rotation may come into force, so their generation is spent. */
async function offerNewKeys(wallet: Wallet, { accountId, steps }: StoredPreview): Promise<void> {
  const request = steps[0]?.request
  if (request?.type !== 'operation' || request.action.kind !== 'keyChange') return
  const hash = keysHash(request.action.next)
  await wallet.vault.update((contents) => {
    const account = findAccount(contents, accountId)
    const keys = account.keys.filter((record) => record.hash === hash)
    return withAccount(contents, { ...account, keys: keys.map((record) => ({ ...record, status: 'offered' })) })
  })
}

async function enqueue(wallet: Wallet, preview: StoredPreview, entries: Entry[]): Promise<void> {
  const { chainId, replaces } = preview
  const present = await wallet.outbox.onChain(chainId)
  if (!replaces && present.filter(isOwed).length >= MAX_OWED_ENTRIES) {
    throw new TwofoldError(
      `${MAX_OWED_ENTRIES} payments on this network have ended unpaid. Try them again or dismiss them. Nothing was sent.`,
    )
  }
  if (present.filter(isOpen).length + entries.length > MAX_OPEN_ENTRIES) {
    throw new TwofoldError(`At most ${MAX_OPEN_ENTRIES} payments can be open at once. Nothing was sent.`)
  }
  await offerNewKeys(wallet, preview)
  wallet.keepWaking(true)
  if (!replaces) return wallet.outbox.save(...entries)
  // A row is tried again once, however many reviews of it are open.
  await wallet.tracker.exclusive(chainId, async () => {
    assertOffered(await wallet.outbox.get(replaces), 'retry')
    await wallet.outbox.replace(replaces, ...entries)
  })
}

/** Records what a preview showed, once however often it is called, and returns the ids of its entries. */
export function confirm(wallet: Wallet, previewId: string): Promise<string[]> {
  return wallet.confirming(async () => {
    const preview = (await wallet.previews.get()).find(({ id }) => id === previewId)
    const stale = new TwofoldError('This review is out of date. Look at your activity, then review it again.')
    if (!preview) throw stale
    const { chainId, followUp } = preview
    const entries = entriesOf(preview, wallet.now())
    const ids = followUp ? [followUp.entryId] : entries.map(({ id }) => id)
    const recorded = !followUp && (await wallet.outbox.all()).some(({ id }) => ids.includes(id))
    if (preview.confirmed || recorded) return ids
    if (wallet.now() - preview.createdAt > PREVIEW_LIFE_MS) throw stale

    await wallet.vault.read() // A locked wallet confirms nothing.
    try {
      if (followUp) await wallet.tracker.exclusive(chainId, () => sendFollowUp(wallet, chainId, followUp))
      else await enqueue(wallet, preview, entries)
    } finally {
      void wallet.tracker.look(chainId)
    }
    // The entries are the record that counts. This one only matters once they have been discarded.
    await wallet.previews
      .update((all) => all.map((other) => (other.id === previewId ? { ...other, confirmed: true } : other)))
      .catch(() => {})
    return ids
  })
}
