import { parseEther } from 'viem'
import { CLASSICAL_CHOICE } from '../extension/core/protocol/choice.ts'
import { deriveKeys } from '../extension/core/protocol/derive.ts'
import { accountAddress } from '../extension/core/protocol/versions.ts'
import { openPopup, PASSWORD, PHRASE } from './support/popup.ts'
import { expect, test } from './support/test.ts'

const LEDGER_PHRASE = 'letter advice cage absurd amount doctor acoustic avoid letter advice cage above'
const LEDGER_SECOND = '0x51BE0C6F3a767890143547aDD870ed3C17B195e4'

test('a restore with a passphrase, a lure, a hidden account, a known network and a Ledger address', async ({
  extension,
  anvil,
}) => {
  const lure = accountAddress((await deriveKeys(PHRASE, { ...CLASSICAL_CHOICE, passphrase: 'hunter2' })).keys)
  for (const address of [lure, LEDGER_SECOND]) await anvil.client.setBalance({ address, value: parseEther('2') })
  await anvil.client.mine({ blocks: 1 })
  const popup = await openPopup(extension, 'restorePhrase')
  await popup.page.getByText('The phrase has a passphrase').click()
  await popup.fill({
    'Recovery phrase': PHRASE,
    Passphrase: 'hunter2',
    'New password': PASSWORD,
    'Repeat the password': PASSWORD,
  })
  await popup.press('Restore$', 'Local')
  await popup.page.getByText('Not added: 1 account').click({ timeout: 60_000 })
  await popup.press('I made it')
  await expect(popup.balance).toContainText('Classical')

  await popup.open('account')
  await expect(popup.fact('Restored by')).toHaveText('Your recovery phrase, with its passphrase')
  await expect(popup.fact('Kind')).toHaveText("The paper's account")
  await popup.press('Hide this account')
  await popup.page.getByText('Hidden accounts (1)').click()
  await popup.press('Show Account 2')
  await expect(popup.button('Details of Account 2')).toBeVisible()

  await popup.open('rotate')
  await popup.field('Algorithm').selectOption('ML-DSA-44')
  await expect(popup.page.getByText('category falls from 3 to 2')).toBeVisible()
  await expect(popup.field('Mode'), 'version 2 is always hybrid').toHaveCount(0)

  await popup.open('moveIn')
  await popup.field('What you have').selectOption('phrase')
  await popup.fill({ 'Recovery phrase': LEDGER_PHRASE })
  await popup.press('Continue')
  await popup.page.getByRole('list', { name: 'With funds' }).getByRole('button').click()
  await expect(popup.page.locator('main')).toContainText(LEDGER_SECOND)

  await popup.open('network')
  await popup.fill({ Name: 'Mine', 'Node URL': anvil.url })
  await popup.press('Add and switch')
  await expect(popup.page.getByText('which the wallet has as Local')).toBeVisible()
  await popup.press('Replace it')
  await expect(popup.button('Network: Mine')).toBeVisible()
})
