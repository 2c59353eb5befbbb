import { deployMock } from '../extension/tools/testing/odd-token.ts'
import { looksRight } from './support/looks.ts'
import { openPopup, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

test('unknown tokens are found and kept apart, and an imitation is called one', async ({ extension, anvil }) => {
  const { client } = anvil
  const { address } = await readyWallet(extension, anvil)
  for (const [name, symbol] of [
    ['Pepper', 'PEP'],
    ['Ether', 'ЕTH'],
  ]) {
    const token = await deployMock(client, 'NamedToken', name, symbol)
    await client.waitForTransactionReceipt({ hash: await token.write.mint([address, 1_500_000n]) })
  }
  const popup = await openPopup(extension, 'tokens')
  await popup.press('Show 2 unknown tokens')
  await expect(popup.button('ЕTH')).toContainText('Imitation')
  await expect(popup.button('PEP')).not.toContainText('Imitation')
  await looksRight(popup.page, 'found-tokens')

  await popup.press('ЕTH')
  await expect(popup.alert('This is not ETH')).toBeVisible()
  await popup.press('PEP')
  await expect(popup.fact('Name')).toHaveText('Pepper')
  await popup.press('Add the token')
  await expect(popup.page.locator('main')).toContainText('1.5 PEP')
  await expect(popup.page.locator('main')).not.toContainText('ЕTH')

  await popup.open('privacy')
  await expect(popup.page.locator('main')).toContainText('127.0.0.1:8545 sees your IP address')
  await looksRight(popup.page, 'privacy')
})
