import { parseEther, parseGwei } from 'viem'
import { CLASSICAL_CHOICE } from '../extension/core/protocol/choice.ts'
import { openPopup, PAYEE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

test('a blocked review notices a refill, and a payment that was not sent is tried again', async ({
  extension,
  anvil,
}) => {
  const { client } = anvil
  const { feeAddress } = await readyWallet(extension, anvil, { gas: '0' })
  const popup = await openPopup(extension)
  await popup.review(PAYEE, '1')
  await expect(popup.button('Confirm')).toBeDisabled()
  await client.sendTransaction({ to: feeAddress, value: parseEther('1') })
  await expect(popup.button('Confirm')).toBeEnabled()

  await client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('50') })
  await client.mine({ blocks: 1 })
  await popup.press('Confirm')
  await popup.reaches('Not sent')
  await popup.press('Close')
  await expect(popup.page.getByText('Not paid', { exact: true })).toBeVisible()
  await popup.page.getByRole('button', { name: /Not sent/ }).click()
  await popup.press('Try again')
  await popup.confirm()
  expect(await client.getBalance({ address: PAYEE })).toBe(parseEther('1'))
  await popup.review(PAYEE, '1')
  await expect(popup.page.getByText('was paid a moment ago')).toBeVisible()
})

test("Refill opens on a site's account, and for the address that it is given if the wallet holds it", async ({
  extension,
  anvil,
}) => {
  const first = await readyWallet(extension, anvil)
  const { address } = await extension.ask('addresses.import', { source: { kind: 'privateKey', text: '42'.repeat(32) } })
  await extension.ask('accounts.create', { name: 'Second', choice: CLASSICAL_CHOICE })
  const popup = await openPopup(extension, `refill?to=${address}&accountId=${first.accountId}&chainId=31337`)
  await popup.sees('Refill the paying address')
  await expect(popup.page.getByText('the wallet is on Account 1')).toBeVisible()
  await popup.field('From').selectOption({ label: 'An exchange or another wallet' })
  await expect(popup.page.locator('main')).toContainText(address)
  await popup.field('From').selectOption({ label: 'This account' })
  await popup.fill({ Amount: '0.5' })
  await popup.press('Review')
  await popup.confirm()
  expect(await anvil.client.getBalance({ address })).toBe(parseEther('0.5'))

  await popup.open(`refill?to=${PAYEE}`)
  await popup.field('From').selectOption({ label: 'An exchange or another wallet' })
  await expect(popup.page.locator('main')).not.toContainText(PAYEE)
})
