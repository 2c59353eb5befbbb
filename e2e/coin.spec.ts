import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { expect, test } from './dapp/test.ts'
import { openPopup, PASSWORD, PAYEE, PHRASE } from './support/popup.ts'

test("a network's own coin is named in the popup, and in a request that outlasts a switch", async ({
  extension,
  wallet,
  user,
  visit,
  second,
}) => {
  const { request } = await visit('shop')
  await user.approves(request('eth_requestAccounts'))
  const chain = { chainId: '0x539', rpcUrls: [second.url], nativeCurrency: { symbol: 'xDAI', decimals: 18 } }
  await user.approves(request('wallet_addEthereumChain', chain))

  const popup = await openPopup(extension)
  await expect(popup.balance).toContainText('10 xDAI')
  await popup.open('send')
  await popup.fill({ To: PAYEE, Amount: '5 ETH' })
  await popup.press('Review')
  await expect(popup.alert('not in xDAI')).toBeVisible()
  await popup.review(PAYEE, '5 xDAI')
  await expect(popup.page.getByText('5 xDAI', { exact: true })).toBeVisible()
  await expect(popup.fact('Expected fee')).toContainText('xDAI')

  const paying = request('eth_sendTransaction', { from: wallet.address, to: PAYEE, value: '0x1' }).catch(() => {})
  await user.waiting()
  await extension.ask('networks.select', { chainId: 31337 })
  const window = await user.sees('Send a transaction?')
  await expect(window.getByRole('heading', { name: 'Send xDAI' })).toBeVisible()
  await expect(window.locator('body')).not.toContainText('ETH')
  await user.press(window, 'Reject')
  await paying
})

test('the address is not offered on a network that is unchecked or cannot run the account', async ({
  extension,
  anvil,
  node,
  user,
  visit,
}) => {
  await anvil.client.setCode({ address: '0x4e59b44847b379578588920cA78FbF26c0B4956C', bytecode: '0x' })
  node.hook = () => 'cut'
  await extension.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: DEFAULT_CHOICE })
  await extension.ask('networks.select', { chainId: 31337 })
  const popup = await openPopup(extension, 'receive')
  await expect(popup.page.getByText('This network is not checked yet')).toBeVisible()
  await expect(popup.button('Copy address')).toHaveCount(0)
  await popup.press('Show the address anyway')
  await expect(popup.button('Copy address')).toBeVisible()

  node.hook = () => undefined
  await popup.page.reload()
  for (const screen of ['receive', 'deposit', 'moveIn', 'addFunds']) {
    await popup.open()
    await expect(popup.balance).toContainText('Do not receive on this network')
    await expect(popup.button('Copy account address')).toHaveCount(0)
    await popup.open(screen)
    await popup.sees('Do not receive here')
  }
  const { request } = await visit('shop')
  await user.answers(request('eth_requestAccounts'), 'Connect to this site?', 'Connect', async (window) => {
    await expect(window.getByText('Do not receive on this network')).toBeVisible()
  })
})
