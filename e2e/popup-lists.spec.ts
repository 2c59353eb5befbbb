// What a list or a link says is what the review shows.
import { deployOddToken } from '../extension/tools/testing/odd-token.ts'
import { openPopup, PAYEE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

const OTHER = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8'

test('an unclear list is settled over a preview, and a refused file leaves no list', async ({ extension, anvil }) => {
  await readyWallet(extension, anvil, { eth: '5000' })
  const popup = await openPopup(extension, 'payMany')
  const upload = (content) => popup.upload('Or load a CSV file', content, 'march.csv')
  await upload(`Nr;Name;Adresse;Lohn\n1;Ann;${PAYEE};1.250\n2;Bob;${OTHER};800\n3;Ann;${PAYEE};0`)
  await popup.press('Review')
  await expect(popup.alert('The header names no amount')).toBeVisible()
  await popup.field('Amount column').selectOption('Lohn')
  await popup.field('Number format').selectOption('1.234,56 (decimal comma)')
  await expect(popup.page.getByRole('rowheader')).toHaveText(['1250 ETH', '800 ETH', '0 ETH'])
  await popup.press('Review')
  await expect(popup.fact('3 payments')).toContainText(/1250 ETH.*Ann.*800 ETH.*Bob/s)
  await expect(popup.page.getByText('The list repeats a payee')).toBeVisible()

  await popup.press('Back')
  await upload(`Nr;Name;Adresse;Stunden\n1;Ann;${PAYEE};8`)
  await expect(popup.page.getByRole('rowheader')).toHaveText(['?'])
  // Only an input that is empty reports the same file again.
  await expect(popup.field('Or load a CSV file')).toHaveValue('')
  await upload('%PDF-1.7')
  await expect(popup.alert('PDF')).toBeVisible()
  await expect(popup.field('Payees')).toBeEmpty()
})

test('a token link is paid in its token once that is added, and a message is not dropped', async ({
  extension,
  anvil,
}) => {
  const { address } = await readyWallet(extension, anvil)
  const token = await deployOddToken(anvil.client, address, { decimals: 6, habit: 'standard' })
  const popup = await openPopup(extension, 'send')
  await popup.fill({ Amount: '3', 'Message (optional)': 'rent' })
  await popup.fill({ To: `ethereum:${token.address}@31337/transfer?address=${PAYEE}&uint256=25e6` })
  await popup.press('Review')
  await expect(popup.alert('Add the token that this link asks for')).toBeVisible()
  await expect(popup.page.locator('main')).toContainText(token.address)
  await popup.press('Look it up')
  await popup.press('Add the token')
  await expect(popup.field('Amount')).toHaveValue('25')
  await popup.press('Review')
  await expect(popup.alert('cannot carry a message')).toBeVisible()
  await popup.fill({ 'Message (optional)': '' })
  await popup.press('Review')
  await expect(popup.page.getByText('25 ODD')).toBeVisible()
  await expect(popup.fact('To')).toHaveText(PAYEE)

  await popup.press('Back')
  await popup.fill({ To: PAYEE })
  await popup.press('Max')
  await popup.field('Asset').selectOption('ETH')
  await popup.press('Review')
  await expect(popup.page.getByText('10 ETH')).toBeVisible()
})
