import { expect } from '@playwright/test'
import { parseEther } from 'viem'
import { deployContracts } from '../../extension/core/chain/deploy.ts'
import { DEFAULT_CHOICE } from '../../extension/core/protocol/choice.ts'

// The wallet driven through the background's messages, for tests and benchmarks that are not about a screen.

export const PASSWORD = 'correct horse battery'
export const PHRASE = 'legal winner thank year wave sausage worth useful legal winner thank yellow'

/** Makes a wallet on the Local network, with 10 ETH in its account and 10 on its fee address. */
export async function fundedWallet(extension, anvil, choice = DEFAULT_CHOICE, version = 1) {
  await deployContracts(anvil.client)
  await extension.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice, version })
  await extension.ask('networks.select', { chainId: 31337 })
  const wallet = await selectedAccount(extension)
  for (const address of [wallet.address, (await wallet.overview()).feeAddress]) {
    await anvil.client.setBalance({ address, value: parseEther('10') })
  }
  await anvil.client.mine({ blocks: 1 })
  return wallet
}

export async function selectedAccount(extension) {
  const { accounts, selectedId: accountId } = await extension.ask('wallet.state')
  const wallet = {
    accountId,
    address: accounts.find(({ id }) => id === accountId).address,
    overview: () => extension.ask('accounts.overview', { accountId }),
    rows: () => extension.ask('outbox.list', { accountId }),
    preview: (intent) => extension.ask('outbox.preview', { accountId, intent }),
    confirm: async (intent) =>
      (await extension.ask('outbox.confirm', { previewId: (await wallet.preview(intent)).id })).entryIds.at(-1),
    async until(id, state) {
      const row = async () => (await wallet.rows()).find((candidate) => candidate.id === id)
      await expect.poll(row, { timeout: 60_000, intervals: [100] }).toMatchObject({ state })
      return row()
    },
    perform: async (intent) => wallet.until(await wallet.confirm(intent), 'done'),
  }
  return wallet
}

export function payment(to, amount: bigint) {
  return { kind: 'send', token: null, to, amount, message: '' }
}
