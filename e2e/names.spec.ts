// ENS and the price feed are stand-ins, on Anvil with Ethereum's chain id.
import { parseEther, parseGwei } from 'viem'
import { deployContracts } from '../extension/core/index.ts'
import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { startAnvil } from '../extension/tools/testing/anvil.ts'
import { placeEns } from '../extension/tools/testing/ens.ts'
import { placeCoinPrice } from '../extension/tools/testing/feeds.ts'
import { looksRight } from './support/looks.ts'
import { fundSelected, openPopup, PASSWORD, PAYEE, PHRASE } from './support/popup.ts'
import { expect, test } from './support/test.ts'

let anvil
test.beforeEach(async () => void (anvil = await startAnvil({ chainId: 1 })))
test.afterEach(() => anvil.stop())

test('a name is paid at a custom fee, and shows in the feed and the verifier', async ({ extension }) => {
  const { client } = anvil
  await deployContracts(client)
  await placeCoinPrice(client, 1, '2500')
  await extension.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: DEFAULT_CHOICE, version: 2 })
  await extension.ask('networks.save', { name: 'Ethereum', rpcUrl: anvil.url, chainId: 1 })
  await extension.ask('networks.select', { chainId: 1 })
  await fundSelected(extension, anvil, { eth: '3', gas: '0.1' })
  const ens = await placeEns(client)
  await ens.point('alice.eth', PAYEE)
  await ens.claim(PAYEE, 'alice.eth')
  const popup = await openPopup(extension)
  const main = popup.page.locator('main')

  // A contact that is called like the name may hold an old address.
  await extension.ask('contacts.save', { name: 'alice.eth (old)', address: client.account.address })
  await popup.open('send')
  const suggestions = popup.page.getByRole('list', { name: 'Suggestions' })
  await popup.fill({ To: 'alice' })
  await expect(suggestions).toContainText('(old)')
  await popup.fill({ To: 'alice.eth' })
  expect(await suggestions.count(), 'while the name is looked up').toBe(0)

  await popup.open()
  await popup.review('Alice.eth', '0.4')
  await expect(main).toContainText(new RegExp(`alice\\.eth.*${PAYEE}`, 's'))
  await expect(main).toContainText('$1,000')
  await looksRight(popup.page, 'review-name')
  await popup.page.getByRole('radio', { name: 'Custom' }).check()
  await popup.fill({ 'Max fee (gwei)': '3.5', 'Priority fee (gwei)': '1.25' })
  await looksRight(popup.page, 'review-custom-fee')
  const hash = await popup.confirm()
  expect(await client.getBalance({ address: PAYEE })).toBe(parseEther('0.4'))
  expect(await client.getTransaction({ hash })).toMatchObject({
    maxFeePerGas: parseGwei('3.5'),
    maxPriorityFeePerGas: parseGwei('1.25'),
  })

  await popup.open()
  await expect(popup.feed.first()).toContainText('To alice.eth')
  await looksRight(popup.page, 'home-name')
  const verifier = await extension.open(`verifier#${hash}`)
  await expect(verifier.locator('main')).toContainText('alice.eth')
  expect(extension.errors).toEqual([])
})
