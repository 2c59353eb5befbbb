import { choiceOf } from '../../core/protocol/keys.ts'
import type { AccountRecord } from '../vault/contents.ts'
import { accountRecord, firstKeys, newKeyRecord } from './accounts.ts'
import type { AccountsContext } from './context.ts'
import { newestVersionOn } from './offer.ts'
import type { Network } from './views.ts'

/**
 * A new wallet is made before its user chooses a network, and the network decides the version of its first account. So
 * that account is made again here, once. No screen shows an address before a network is chosen.
 */
export async function settleFirstAccount({ vault }: AccountsContext, network: Network): Promise<void> {
  if ((await vault.status()) !== 'unlocked' || !(await vault.read()).accounts[0]?.awaitsNetwork) return
  await vault.update(async (contents) => {
    const [first, ...others] = contents.accounts as [AccountRecord, ...AccountRecord[]]
    if (!first.awaitsNetwork) return contents
    const { name, source, guessed } = first
    const version = newestVersionOn(network)
    const keys = await newKeyRecord(contents, { source, version }, choiceOf(firstKeys(first).keys), 0)
    return { ...contents, accounts: [{ ...accountRecord(name, keys, source, version), guessed }, ...others] }
  })
}
