// Version 2 as a user meets it: Express and Full, the devices, a high fee, and the move from version 1.
import { erc721Abi, formatEther, numberToHex, parseEther, parseGwei } from 'viem'
import { deployContracts } from '../extension/core/chain/deploy.ts'
import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { deploySupport } from '../extension/tools/testing/accounts.ts'
import { deployOddToken } from '../extension/tools/testing/odd-token.ts'
import { expect, test } from './dapp/test.ts'
import { looksRight } from './support/looks.ts'
import { fundSelected, openPopup, PASSWORD, PAYEE, PHRASE } from './support/popup.ts'
import { payment, selectedAccount } from './support/wallet.ts'

const FULL = /ECDSA \+ ML-DSA-65\s*Full/
const EXPRESS = /ECDSA \+ this device's LMS key\s*Express/

async function walletOf(version: number, extension, anvil) {
  await deployContracts(anvil.client)
  await extension.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: DEFAULT_CHOICE, version })
  await extension.ask('networks.select', { chainId: 31337 })
  return { ...(await selectedAccount(extension)), ...(await fundSelected(extension, anvil)) }
}

async function raiseFee({ client }) {
  await client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('300') })
  await client.mine({ blocks: 1 })
}

test('the first payment is Full and the second Express, and the review counts the fee once', async ({
  extension,
  anvil,
}) => {
  const { address } = await walletOf(2, extension, anvil)
  const popup = await openPopup(extension)
  const { page, fact, button } = popup
  const main = page.locator('main')

  await popup.review(PAYEE, '1')
  await expect(fact('Signed with')).toContainText(FULL)
  await expect(fact('Signed with')).toContainText('registers a new key')
  await expect(main).toContainText(/Later payments, by Express\s*about 0\.\d+ ETH/)
  await expect(fact('Fee paid by')).toContainText('you pay it once')
  const total = parseEther((await fact('Total').locator('[title]').first().getAttribute('title')).split(' ')[0])
  await looksRight(page, 'review-full')
  await popup.confirm()
  await expect(fact('Signed with')).toContainText(FULL)
  expect(await anvil.client.getBalance({ address })).toBe(parseEther('10') - total)

  await popup.review(PAYEE, '2')
  await expect(fact('Signed with')).toContainText(EXPRESS)
  await expect(main).not.toContainText('Later payments')
  await looksRight(page, 'review-express')
  await popup.confirm()
  await expect(fact('Signed with')).toContainText(EXPRESS)
  await looksRight(page, 'result-express')

  const held = await anvil.client.getBalance({ address })
  await popup.review(PAYEE, formatEther(held - 5n))
  await expect(fact('Fee paid by')).toContainText('repays that address only')
  await popup.review(PAYEE, formatEther(held))
  await expect(fact('Fee paid by')).toContainText('has no ETH left to repay')

  await raiseFee(anvil)
  await popup.review(PAYEE, '3')
  const box = page.getByRole('checkbox', { name: /I accept the high fee/ })
  await expect(button('Confirm')).toBeDisabled()
  await looksRight(page, 'review-high-fee')
  await box.check()
  await popup.press('Choose who pays')
  await popup.field('Who pays the fee').selectOption('Someone else: export it as a file')
  await expect(main).toContainText(/The account repays 0\.\d+ ETH to whoever submits it/)
  await expect(box).not.toBeChecked()
  await popup.field('Who pays the fee').selectOption("This account's fee address")
  await expect(fact('Expected fee')).toBeVisible()
  await box.check()
  await popup.confirm()
  expect(extension.errors).toEqual([])
})

test('Settings lists the devices, revokes one, and turns Express off and on', async ({ extension, anvil }) => {
  const wallet = await walletOf(2, extension, anvil)
  await wallet.perform(payment(PAYEE, 1n))
  await wallet.perform(payment(PAYEE, 2n))
  const popup = await openPopup(extension, 'settings')
  const { page, fact } = popup
  const main = page.locator('main')
  const always = page.getByRole('switch', { name: /^Always sign with ML-DSA/ })

  async function confirms(title: string) {
    await expect(page.getByRole('heading', { name: title })).toBeVisible()
    await expect(fact('Signed with')).toContainText(FULL)
    await popup.confirm()
    await popup.press('Close')
    await popup.sees('Devices')
  }

  await popup.press('Devices')
  await expect(main).toContainText(/Device 1\s*This device/)
  await expect(fact('Signatures left')).toHaveText('1,023')
  await looksRight(page, 'devices')
  await popup.press('Revoke device 1')
  await confirms('Revoke device 1')
  await expect(main).toContainText('This device is not registered')

  await always.click()
  await popup.sees('Review')
  await popup.press('Back')
  await expect(always).toBeChecked()
  await expect(main).toContainText('still takes device keys')
  await looksRight(page, 'devices-closing')
  await popup.press('Turn Express off')
  await confirms('Turn Express off')
  await expect(main).toContainText('Express is off')

  await always.click()
  await confirms('Turn Express on')
  await expect(always).not.toBeChecked()
  expect(await extension.ask('devices.list', { accountId: wallet.accountId })).toEqual({
    alwaysFull: false,
    closed: false,
    devices: [],
  })
  expect(extension.errors).toEqual([])
})

test("a site's payments are Full and then Express, and a high fee needs its own yes", async ({
  extension,
  anvil,
  user,
  visit,
}) => {
  const { address: from } = await walletOf(2, extension, anvil)
  const { request } = await visit('shop')
  await user.approves(request('eth_requestAccounts'))
  const pay = (wei: bigint) => request('eth_sendTransaction', { from, to: PAYEE, value: numberToHex(wei) })
  const mined = async (hash) => expect((await anvil.client.waitForTransactionReceipt({ hash })).status).toBe('success')

  const first = await user.answers(pay(parseEther('1')), 'Send a transaction?', 'Confirm', async (page) => {
    await expect(page.locator('main')).toContainText(FULL)
    await expect(page.locator('main')).toContainText('you pay it once')
    await expect(page.locator('footer')).toContainText('Later, by Express')
    await looksRight(page, 'approval-full')
  })
  await mined(first)
  await raiseFee(anvil)
  const second = await user.answers(pay(parseEther('2')), 'Send a transaction?', 'Confirm', async (page) => {
    await expect(page.locator('main')).toContainText(EXPRESS)
    await looksRight(page, 'approval-high-fee')
    await expect(page.getByRole('button', { name: 'Reject' })).toBeEnabled()
    await expect(page.getByRole('button', { name: 'Confirm' })).toBeDisabled()
    await page.getByRole('checkbox', { name: /I accept the high fee/ }).check()
  })
  await mined(second)
  expect(await anvil.client.getBalance({ address: PAYEE })).toBe(parseEther('3'))
})

test('a version 1 account moves to one new account, however often the user goes back', async ({ extension, anvil }) => {
  const { client } = anvil
  const { address } = await walletOf(1, extension, anvil)
  const { coin, deed } = await deploySupport(anvil)
  await coin.send('transfer', address, parseEther('250'))
  await extension.ask('tokens.add', { address: coin.address })
  await deed.send('transferFrom', client.account.address, address, 7n)
  await deployOddToken(client, address, { habit: 'returns false' })
  const popup = await openPopup(extension)
  const { page, fact } = popup
  const main = page.locator('main')

  await popup.button('Move to the cheaper account').waitFor()
  await looksRight(page, 'home')
  await popup.press('Move to the cheaper account')
  await expect(page.getByRole('radio', { name: 'A new Express account' })).toBeChecked()
  await expect(page.locator('progress')).toHaveCount(0)
  await looksRight(page, 'move')
  await popup.press('Review')
  await expect(fact('Network')).toBeVisible()
  await popup.open('move')
  await expect(page.getByRole('radio', { name: 'Account 1 (new)' })).toBeChecked()
  await popup.press('Review')
  await expect(main).toContainText(/Move the account\s*10 ETH\s*250 COIN\s*DEED #7/)
  await expect(main).toContainText('Not carried, because the transfer fails: 1000 ODD')
  await expect(main).toContainText('Its address keeps receiving')
  await looksRight(page, 'move-review')
  await popup.confirm()
  await looksRight(page, 'move-result')
  await popup.press('Switch to')
  await expect(popup.balance).toContainText('10 ETH')
  await expect(popup.button('Move to the cheaper account')).toHaveCount(0)

  const { accounts } = await extension.ask('wallet.state')
  expect(accounts.map(({ version }) => version)).toEqual([1, 2])
  const owner = { address: deed.address, abi: erc721Abi, functionName: 'ownerOf', args: [7n] } as const
  expect(await client.readContract(owner)).toBe(accounts[1].address)
  expect(extension.errors).toEqual([])
})
