import { TwofoldError } from '../../../core/base/errors.ts'
import { signingKeys } from '../../../core/protocol/device.ts'
import { writeOperationFile } from '../../../core/protocol/operation-file.ts'
import { isCancellation } from '../../../core/protocol/records.ts'
import { portableSignature } from '../../../core/protocol/signatures.ts'
import { isOpen } from '../../payments/outbox/entry.ts'
import { admit } from '../../payments/outbox/seal.ts'
import { unreadableView } from '../../payments/outbox/unreadable.ts'
import { actionsOf, entryView } from '../../payments/outbox/view.ts'
import { confirm } from '../../payments/plan/confirm.ts'
import { preview } from '../../payments/plan/preview.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

export function outboxHandlers(wallet: Wallet): HandlersOf<'outbox'> {
  const { outbox, tracker } = wallet
  const isUnreadable = async (entryId: string): Promise<boolean> =>
    (await outbox.unreadable()).some(({ id }) => id === entryId)
  return {
    'outbox.preview': ({ accountId, intent, payer, speed }) => preview(wallet, { accountId, intent, payer, speed }),
    'outbox.confirm': async ({ previewId, acceptHighFee }) => ({
      entryIds: await confirm(wallet, previewId, { acceptHighFee }),
    }),

    async 'outbox.list'({ accountId }) {
      const { chainId } = await wallet.settings.get()
      if (chainId === null) return []
      const entries = (await outbox.onChain(chainId)).filter((entry) => entry.accountId === accountId)
      if (entries.length > 0) void tracker.glance(chainId)
      const views = entries
        .filter((entry) => !entry.hidden)
        .reverse()
        .map((entry) => entryView(entry, tracker.trouble(entry)))
      const damaged = (await outbox.unreadable()).flatMap(
        (row) => unreadableView(row, accountId, chainId, wallet.now()) ?? [],
      )
      return [...views, ...damaged]
    },

    async 'outbox.discard'({ entryId }) {
      if (await isUnreadable(entryId)) {
        await outbox.remove(entryId)
        return admit(wallet, [entryId], true)
      }
      await tracker.exclusive((await outbox.get(entryId)).chainId, async () => {
        const entry = await outbox.get(entryId)
        if (!actionsOf(entry).includes('discard')) {
          throw new TwofoldError('This has been signed and can still be executed, so it stays. Cancel it instead.')
        }
        const isAwaited = (await outbox.all()).some((other) => other.after === entryId && isOpen(other))
        await (entry.state === 'done' && isAwaited ? outbox.save({ ...entry, hidden: true }) : outbox.remove(entryId))
        await admit(wallet, [entryId], true)
      })
    },

    async 'outbox.signed'({ entryId }) {
      if (await isUnreadable(entryId)) return null
      const { operation, cancellation } = await outbox.get(entryId)
      if (!operation) return null
      const cancels = cancellation && isCancellation(cancellation)
      return {
        signature: portableSignature(signingKeys(operation), operation.signatures),
        file: await writeOperationFile(operation),
        cancellation: cancels ? await writeOperationFile(cancellation) : null,
      }
    },
  }
}
