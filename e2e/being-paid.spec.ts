import { parseEther } from 'viem'
import { deploySupport } from '../extension/tools/testing/accounts.ts'
import { throughContract } from '../extension/tools/testing/books.ts'
import { looksRight } from './support/looks.ts'
import { openPopup, PAYEE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

test('a request for a token shows as paid once it is, and the books have it', async ({ extension, anvil }) => {
  const { address } = await readyWallet(extension, anvil)
  const { coin } = await deploySupport(anvil)
  await extension.ask('tokens.add', { address: coin.address })
  const popup = await openPopup(extension)
  const main = popup.page.locator('main')

  await popup.press('Receive', 'Request a payment')
  await popup.field('Asset').selectOption(coin.address)
  await popup.fill({ Amount: '40', 'Label (optional)': '=Invoice 7' })
  await looksRight(popup.page, 'new-request')
  await popup.press('Create the request')
  await expect(popup.page.getByRole('img', { name: 'QR code of the payment link' })).toBeVisible()
  await looksRight(popup.page, 'request')
  await coin.send('transfer', address, parseEther('15'))
  await expect(main).toContainText(/25 COIN\s+is still due/)
  await coin.send('transfer', address, parseEther('25'))
  await expect(main).toContainText(/Paid.*\+25 COIN/s)
  await expect(main).not.toContainText('still due')
  await looksRight(popup.page, 'request-paid')

  await popup.open()
  await popup.send(PAYEE, '1.5', 'Rent')
  await popup.open('books')
  const csv = `${await popup.download('Export CSV')}`.replaceAll('"', '')
  await expect(main).toContainText('Saved')
  await expect(main).not.toContainText(/incomplete/i)
  await looksRight(popup.page, 'books')
  expect(csv).toMatch(/COIN[^\n]*,25,,,,40,[^\n]*'=Invoice 7/)
  expect(csv).toMatch(new RegExp(`,1\\.5,[^\\n]*${PAYEE}[^\\n]*Rent`))
  expect(extension.errors).toEqual([])
})

test('a request keeps its link while only a rise of the balance speaks for it', async ({ extension, anvil }) => {
  const { address } = await readyWallet(extension, anvil)
  const popup = await openPopup(extension)
  await popup.press('Receive', 'Request a payment')
  await popup.fill({ Amount: '2' })
  await popup.press('Create the request')
  const link = popup.page.getByRole('img', { name: 'QR code of the payment link' })
  await expect(link).toBeVisible()

  await anvil.client.sendTransaction(throughContract(address, parseEther('2')))
  await expect(popup.page.locator('main')).toContainText('Probably paid')
  await expect(link).toBeVisible()
  await looksRight(popup.page, 'request-probably-paid')
})
