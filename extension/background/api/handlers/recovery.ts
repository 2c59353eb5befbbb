import { findAccount, withChanges } from '../../accounts/accounts.ts'
import { assertHasDevices } from '../../accounts/devices.ts'
import { reserveUsedIndexes } from '../../accounts/discovery.ts'
import { accountOfCard, cardOf, guardedAccount, sheetOf, typedBack } from '../../accounts/guarded-accounts.ts'
import { parseName } from '../../accounts/names.ts'
import { addAccount } from '../../accounts/new-accounts.ts'
import { assertTried } from '../../accounts/owner-asks.ts'
import { inspectSheet, signStart } from '../../accounts/recovery-start.ts'
import { lookForRecoveries } from '../../accounts/recovery-watch.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

export function recoveryHandlers(wallet: Wallet): HandlersOf<'recovery'> {
  const { vault } = wallet
  return {
    async 'recovery.sheetForNew'({ account, phrase }) {
      await reserveUsedIndexes(wallet)
      return sheetOf(await guardedAccount(await vault.read(), account, phrase), phrase)
    },

    async 'recovery.createAccount'({ account: wanted, sheet }) {
      const name = parseName(wanted.name)
      if (wanted.owner) await assertTried(wallet, wanted.owner)
      return addAccount(wallet, async (contents) => {
        const account = await guardedAccount(contents, { ...wanted, name }, sheet.phrase)
        await typedBack(contents, account, sheet, wanted.delayDays)
        return [contents, account]
      })
    },

    async 'recovery.sheet'({ accountId, phrase }) {
      const account = findAccount(await vault.read(), accountId)
      assertHasDevices(account)
      return sheetOf(account, phrase)
    },

    async 'recovery.typedBack'({ accountId, sheet, delayDays }) {
      const contents = await vault.read()
      return typedBack(contents, findAccount(contents, accountId), sheet, delayDays)
    },

    async 'recovery.card'({ accountId }) {
      const contents = await vault.read()
      return cardOf(contents, findAccount(contents, accountId))
    },

    async 'recovery.cardSaved'({ accountId }) {
      await vault.update((contents) => withChanges(contents, accountId, ({ card }) => ({ card: card && 'saved' })))
    },

    'recovery.addByCard': ({ file }) =>
      addAccount(wallet, async (contents) => [contents, await accountOfCard(contents, file)]),

    'recovery.inspect': ({ sheet }) => inspectSheet(wallet, sheet),

    async 'recovery.signStart'({ sheet }) {
      await reserveUsedIndexes(wallet)
      return signStart(wallet, sheet)
    },

    async 'recovery.alerts'({ afresh }) {
      await vault.read() // A locked wallet names none of its accounts.
      const { alerts, unreachable } = await (afresh ? lookForRecoveries(wallet) : wallet.recoveryWatch.get())
      return { alerts, unreachable }
    },
  }
}
