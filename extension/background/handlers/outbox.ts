import { TwofoldError } from '../../protocol/errors.ts'
import { writeOperationFile } from '../../protocol/operation-file.ts'
import { portableSignature } from '../../protocol/signatures.ts'
import type { HandlersOf } from '../messages.ts'
import { confirm } from '../outbox/confirm.ts'
import { actionsOf, entryView } from '../outbox/view.ts'
import { preview } from '../preview/preview.ts'
import type { Wallet } from '../wallet.ts'

export function outboxHandlers(wallet: Wallet): HandlersOf<'outbox'> {
  const { outbox, tracker } = wallet
  return {
    'outbox.preview': ({ accountId, intent, payer }) => preview(wallet, { accountId, intent, payer }),
    'outbox.confirm': async ({ previewId }) => ({ entryIds: await confirm(wallet, previewId) }),

    async 'outbox.list'({ accountId }) {
      const { chainId } = await wallet.settings.get()
      if (chainId === null) return []
      const entries = (await outbox.onChain(chainId)).filter((entry) => entry.accountId === accountId)
      if (entries.length > 0) void tracker.glance(chainId)
      return entries.reverse().map((entry) => entryView(entry, tracker.trouble(entry)))
    },

    async 'outbox.discard'({ entryId }) {
      await tracker.exclusive((await outbox.get(entryId)).chainId, async () => {
        if (!actionsOf(await outbox.get(entryId)).includes('discard')) {
          throw new TwofoldError('This has been signed and can still be executed, so it stays. Cancel it instead.')
        }
        await outbox.remove(entryId)
      })
    },

    async 'outbox.signed'({ entryId }) {
      const { operation } = await outbox.get(entryId)
      if (!operation) return null
      return {
        signature: portableSignature(operation.keys, operation.signatures),
        file: await writeOperationFile(operation),
      }
    },
  }
}
