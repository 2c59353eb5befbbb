import type { Hash } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { keysHash } from '../../../core/protocol/keys.ts'
import { chainsWithRecovery, findAccount, withAccount, withChanges } from '../../accounts/accounts.ts'
import { OwnerNeededError } from '../../accounts/owner-asks.ts'
import { refreshWatch } from '../../accounts/recovery-watch.ts'
import { isOpen, isOwed, type Order, type QueuedEntry } from '../outbox/entry.ts'
import { assertOffered, sendFollowUp } from '../outbox/follow-up.ts'
import { admit, sealed } from '../outbox/seal.ts'
import { MAX_OPEN_ENTRIES, MAX_OWED_ENTRIES } from '../outbox/store.ts'
import { queued } from '../outbox/transitions.ts'
import type { NewWork, PaymentsContext, RetryWork, Step, StoredPreview } from './context.ts'
import { assertNameHolds } from './named-payee.ts'
import { PREVIEW_LIFE_MS } from './preview.ts'

type PreviewOfRows = StoredPreview<NewWork | RetryWork>

function retriedRow(preview: PreviewOfRows): string | undefined {
  return preview.kind === 'retry' ? preview.replaces : undefined
}

/** The ids follow from the preview's, so a second Confirm finds the entries of the first. */
function idsOf({ id, steps }: PreviewOfRows): string[] {
  return steps.map((_, i) => `${id}.${i}`)
}

function orderOf({ request, terms, operation }: Step): Order {
  if (request.type === 'operation') return { request, terms, operation: null }
  if (request.type === 'plain' && terms) return { request, terms, operation: null }
  if (request.type === 'foreign' && terms && operation) return { request, terms, operation }
  throw new TwofoldError('This review is incomplete. Nothing was sent. Review it again.')
}

function entriesOf(preview: PreviewOfRows, createdAt: number, batchKey?: Hash): QueuedEntry[] {
  const { accountId, chainId, genesis, origin, steps } = preview
  return steps.map((step, i) => {
    const id = `${preview.id}.${i}`
    const after = i > 0 ? `${preview.id}.${i - 1}` : null
    const replaces = step.takesOver ?? retriedRow(preview)
    const { summary } = step
    const heading = { id, accountId, chainId, genesis, createdAt, origin, batchKey, summary, after, replaces }
    return queued(heading, orderOf(step))
  })
}

/** From here on the new keys of a rotation may come into force, so their generation is spent. */
async function offerNewKeys(wallet: PaymentsContext, { accountId, steps }: PreviewOfRows): Promise<void> {
  const request = steps[0]?.request
  if (request?.type !== 'operation' || request.action.kind !== 'keyChange') return
  const hash = keysHash(request.action.next)
  await wallet.vault.update((contents) => {
    const account = findAccount(contents, accountId)
    const keys = account.keys.filter((record) => record.hash === hash)
    return withAccount(contents, { ...account, keys: keys.map((record) => ({ ...record, status: 'offered' })) })
  })
}

/** The watch must know of a new sheet, and of a start that is the user's own, even if no page is opened again. */
async function noteRecovery(wallet: PaymentsContext, { accountId, chainId, steps }: PreviewOfRows): Promise<void> {
  const request = steps[0]?.request
  const starts = request?.type === 'plain' ? await wallet.signedStarts.get() : []
  const start = starts.find(
    (it) => it.chainId === chainId && request?.type === 'plain' && it.transaction.data === request.payload.data,
  )
  if (!start && (request?.type !== 'operation' || request.action.kind !== 'recoveryChange')) return
  const own = start && {
    counter: start.counter,
    keysHash: start.keysHash,
    readyBy: Number(start.deadline) + start.delay,
  }
  await wallet.vault.update((contents) =>
    withChanges(contents, accountId, (account) => ({
      recoveryOn: chainsWithRecovery(account, [chainId]),
      started: own ? { ...account.started, [chainId]: own } : account.started,
    })),
  )
  await refreshWatch(wallet)
}

async function enqueue(wallet: PaymentsContext, preview: PreviewOfRows, batchKey?: Hash): Promise<void> {
  const { chainId } = preview
  const replaces = retriedRow(preview)
  const present = await wallet.outbox.onChain(chainId)
  const sealer = await wallet.guard.sealer()
  const entries = entriesOf(preview, wallet.now(), batchKey).map((entry) => sealed(sealer, entry))
  if (!replaces && present.filter(isOwed).length >= MAX_OWED_ENTRIES) {
    throw new TwofoldError(
      `${MAX_OWED_ENTRIES} payments on this network have ended unpaid. Try them again or dismiss them. Nothing was sent.`,
    )
  }
  if (present.filter(isOpen).length + entries.length > MAX_OPEN_ENTRIES) {
    throw new TwofoldError(`At most ${MAX_OPEN_ENTRIES} payments can be open at once. Nothing was sent.`)
  }
  await offerNewKeys(wallet, preview)
  await noteRecovery(wallet, preview)
  await admit(wallet, idsOf(preview))
  wallet.keepWaking(true)
  if (!replaces) return wallet.outbox.save(...entries)
  // A row is tried again once, however many reviews of it are open.
  await wallet.tracker.exclusive(chainId, async () => {
    const old = await wallet.outbox.get(replaces)
    assertOffered(old, 'retry')
    // A reorg can give a signed row its nonce back, so that one is still followed.
    if (old.settledAt) await wallet.outbox.save({ ...old, hidden: true }, ...entries)
    else await wallet.outbox.replace(replaces, ...entries)
  })
}

/**
 * Records what a preview showed, once however often it is called, and returns the ids of its entries. By `batchKey` a
 * site finds them again.
 */
export function confirm(
  wallet: PaymentsContext,
  previewId: string,
  { batchKey, acceptHighFee }: { batchKey?: Hash; acceptHighFee?: boolean } = {},
): Promise<string[]> {
  return wallet.confirming(async () => {
    const preview = (await wallet.previews.get()).find(({ id }) => id === previewId)
    const stale = new TwofoldError('This review is out of date. Look at your activity, then review it again.')
    if (!preview) throw stale
    const { chainId, kind } = preview
    const ids = kind === 'followUp' ? [preview.followUp.entryId] : idsOf(preview)
    const recorded = kind !== 'followUp' && (await wallet.outbox.all()).some(({ id }) => ids.includes(id))
    if (preview.confirmed || recorded) return ids
    if (wallet.now() - preview.createdAt > PREVIEW_LIFE_MS) throw stale
    if (preview.highFee && !acceptHighFee) throw new TwofoldError('Accept the high fee first. Nothing was signed.')

    await wallet.vault.read() // A locked wallet confirms nothing.
    if (preview.paidName) await assertNameHolds(wallet, chainId, preview.paidName)
    try {
      if (kind !== 'followUp') await enqueue(wallet, preview, batchKey)
      else
        await wallet.tracker.exclusive(chainId, () =>
          sendFollowUp(wallet, chainId, { ...preview.followUp, reviewId: previewId }),
        )
    } catch (error) {
      // It is confirmed again once the owner has signed.
      if (error instanceof OwnerNeededError) return ids
      throw error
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
