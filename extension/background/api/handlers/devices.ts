import { findAccount, withChanges } from '../../accounts/accounts.ts'
import { assertHasDevices, devicesView } from '../../accounts/devices.ts'
import { standingOf } from '../../accounts/standing.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

export function deviceHandlers(wallet: Wallet): HandlersOf<'devices'> {
  return {
    'devices.list': async ({ accountId }) => devicesView(wallet, await standingOf(wallet, accountId)),

    async 'devices.setAlwaysFull'({ accountId, alwaysFull }) {
      await wallet.vault.update((contents) => {
        assertHasDevices(findAccount(contents, accountId))
        return withChanges(contents, accountId, () => ({ alwaysFull }))
      })
    },
  }
}
