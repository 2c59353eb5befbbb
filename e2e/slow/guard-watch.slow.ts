import { maxUint160, maxUint256, parseEther } from 'viem'
import { PERMIT2 } from '../../extension/core/chain/permit2.ts'
import { DEFAULT_CHOICE } from '../../extension/core/protocol/choice.ts'
import { deploySupport } from '../../extension/tools/testing/accounts.ts'
import { startAnvil } from '../../extension/tools/testing/anvil.ts'
import { installPermit2, permit2Call } from '../../extension/tools/testing/permit2.ts'
import { version2Account } from '../../extension/tools/testing/v2.ts'
import { looksRight } from '../support/looks.ts'
import { openPopup, PAYEE } from '../support/popup.ts'
import { expect, test } from '../support/test.ts'
import { fundedWallet } from '../support/wallet.ts'

test('watches an account with no key, and tells the security of its own', async ({ extension, anvil }) => {
  const mine = await fundedWallet(extension, anvil, DEFAULT_CHOICE, 2)
  const [{ coin }, aunt] = [await deploySupport(anvil), await version2Account(anvil.client)]
  await coin.send('transfer', aunt.address, parseEther('5'))
  await extension.ask('tokens.add', { address: coin.address })
  const popup = await openPopup(extension, 'accounts')
  const { page } = popup

  await test.step('watching', async () => {
    await popup.press('Add an account', 'Watch an address')
    await popup.fill({ Name: 'Aunt May', 'Account address': coin.address })
    await popup.press('Watch it')
    await expect(popup.alert('This is not a Twofold account')).toBeVisible()
    await popup.fill({ 'Account address': aunt.address })
    await popup.press('Watch it')
    await expect(popup.fact('Kind')).toContainText('Not known yet')
    await expect(popup.fact('Token')).toHaveText(/5\sCOIN/)
    await looksRight(page, 'watched')

    await aunt.run({ kind: 'transfer', receiver: PAYEE, amount: parseEther('1'), message: 'rent' })
    await popup.fill({ Name: 'May' })
    await popup.press('Save the name')
    await expect(popup.button('Save the name')).toBeHidden()
    await popup.press('History')
    await expect(popup.button(/−1 ETH Verified/)).toBeVisible()
    await looksRight(page, 'watched-history')
    expect((await popup.download('Export CSV')).toString()).toContain('"rent","valid"')
    await popup.press('Back', 'Back')
    await expect(popup.button('May')).toContainText('Watch only')
    await looksRight(page, 'accounts')
    await popup.press('May')
    await expect(popup.fact('Kind')).toHaveText('Express account')
    await popup.press('Stop watching')
    await popup.sees('Accounts')
    expect(await extension.ask('watched.list')).toEqual([])
  })

  const second = await startAnvil({ chainId: 1337 })
  try {
    await extension.ask('networks.save', { name: 'Second', rpcUrl: second.url, chainId: 1337 })
    await installPermit2(anvil.client)
    const approval = { value: 0n, ...coin.call('approve', PERMIT2, maxUint256) }
    const calls = [approval, permit2Call('approve', coin.address, PAYEE, maxUint160, 2 ** 48 - 1)]
    await mine.perform({ kind: 'calls', calls })

    await popup.open('more')
    await popup.press('Security')
    await expect(popup.button('Allowances')).toContainText('2 open on this network, 1 in Permit2')
    for (const [button, screen] of [
      ['Make a recovery sheet', /#sheet$/],
      ['Name an heir', /#sheet\?heir=yes$/],
      ['Change the owner', /#changeOwner$/],
    ] as const) {
      await popup.press(button)
      await expect(page).toHaveURL(screen)
      await popup.press('Back')
    }
    await expect(page.getByRole('region', { name: 'What a thief needs' })).toContainText('Your recovery phrase.')
    await popup.press('Allowances')
    await expect(popup.fact('Through Permit2')).toHaveText('With no end')
    await looksRight(page, 'allowances')
    await page.locator('section', { hasText: 'Through Permit2' }).getByRole('button', { name: 'Revoke' }).click()
    await popup.confirm()

    await mine.perform({ kind: 'rotate', choice: DEFAULT_CHOICE, moveGas: false })
    await popup.open('account')
    await popup.press('Security')
    await expect(popup.button('Allowances')).toHaveText(/1 open on this network\s*$/)
    await expect(page.getByRole('group', { name: 'Local' })).toContainText('Later keys')
    for (const name of ['Second', 'Any network that is not listed']) {
      await expect(page.getByRole('group', { name })).toContainText('Older keys still rule here')
    }
    await looksRight(page, 'security')
    await page.getByRole('region', { name: 'Your next step' }).getByRole('button').click()
    await popup.sees('Rotate keys')
    await expect(page.locator('main')).toContainText('on Second only')
  } finally {
    await page.close()
    await second.stop()
  }
  expect(extension.errors).toEqual([])
})
