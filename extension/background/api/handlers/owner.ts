import { outsideOwnerShape } from '../../../core/protocol/outside-owner-shape.ts'
import { isOwnerOf, ownerFields, type OutsideOwner } from '../../../core/protocol/outside-owner.ts'
import { withChanges } from '../../accounts/accounts.ts'
import { answerAsk, liveAsks, startTrial, type OwnerAsk, type Subject } from '../../accounts/owner-asks.ts'
import { approve } from '../../dapps/approve.ts'
import { declineAsks, openAsks } from '../../dapps/owner-desk.ts'
import type { Entry } from '../../payments/outbox/entry.ts'
import { confirm } from '../../payments/plan/confirm.ts'
import type { HandlersOf } from '../messages.ts'
import type { OwnerAskView } from '../views.ts'
import type { Wallet } from './context.ts'

async function rowOf(wallet: Wallet, { kind, id }: Subject): Promise<Entry | undefined> {
  const review = kind === 'review' ? (await wallet.previews.get()).find((it) => it.id === id) : undefined
  const rowId = review?.kind === 'followUp' ? review.followUp.entryId : id
  return (await wallet.outbox.all()).find((row) => row.id === rowId)
}

async function viewOf(wallet: Wallet, ask: OwnerAsk): Promise<OwnerAskView> {
  const { id, title, accountId, chainId, owner, hash, typed, subject, isNext = false } = ask
  const row = await rowOf(wallet, subject)
  return {
    id,
    title,
    accountId,
    chainId,
    owner,
    hash,
    typed,
    isNext,
    subject,
    summary: row?.summary ?? null,
    origin: row?.origin ?? null,
  }
}

/** Runs the work again that stopped at this ask. */
async function resume(wallet: Wallet, { subject: { kind, id }, chainId }: OwnerAsk): Promise<void> {
  if (kind === 'row') await wallet.tracker.look(chainId!)
  // A high fee had been accepted before the owner was asked.
  else if (kind === 'review') await confirm(wallet, id, { acceptHighFee: true })
  else if (kind === 'request') await approve(wallet, { id })
}

/** Keeps where an owner that has just signed was found. */
function remember(wallet: Wallet, { accountId, owner }: OwnerAsk, found: OutsideOwner): Promise<unknown> | undefined {
  if (!accountId || !isOwnerOf(found, ownerFields(owner))) return undefined
  return wallet.vault.update((contents) =>
    withChanges(contents, accountId, ({ keys }) => ({
      keys: keys.map((record) => (isOwnerOf(found, record.keys) ? { ...record, outside: found } : record)),
    })),
  )
}

export function ownerHandlers(wallet: Wallet): HandlersOf<'owner'> {
  return {
    async 'owner.queue'() {
      await wallet.vault.read() // A locked wallet tells nothing, and could not sign the other half.
      return Promise.all((await openAsks(wallet)).map((ask) => viewOf(wallet, ask)))
    },

    'owner.trial': async ({ owner }) => viewOf(wallet, await startTrial(wallet, outsideOwnerShape.parse(owner))),

    async 'owner.answer'({ id, signature, found }) {
      await wallet.vault.read()
      const ask = await answerAsk(wallet, id, signature)
      if (found) await remember(wallet, ask, outsideOwnerShape.parse(found))
      await resume(wallet, ask)
    },

    'owner.show': async () => wallet.callOwner(),

    'owner.decline': async ({ id }) =>
      declineAsks(
        wallet,
        (await liveAsks(wallet)).filter((ask) => ask.id === id),
      ),
  }
}
