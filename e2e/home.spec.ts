import { getAddress, parseEther, type Address } from 'viem'
import { deploySupport } from '../extension/tools/testing/accounts.ts'
import { deployOddToken } from '../extension/tools/testing/odd-token.ts'
import { looksRight } from './support/looks.ts'
import { fundSelected, openPopup, PAYEE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

test('Home shows what the account owns, and each payment once, whichever way it went', async ({ extension, anvil }) => {
  const { client } = anvil
  const { address } = await readyWallet(extension, anvil, { eth: '0', gas: '0' })
  const popup = await openPopup(extension)
  const main = popup.page.locator('main')
  await expect(main).toContainText('will show here')
  await expect(main).not.toContainText(/fee address|contract|ML-DSA|ECDSA/i)
  await looksRight(popup.page, 'home-empty')

  await fundSelected(extension, anvil, { eth: '12.48', gas: '0.02' })
  const { coin } = await deploySupport(anvil)
  await extension.ask('tokens.add', { address: coin.address })
  await extension.ask('contacts.save', { name: 'Landlord', address: PAYEE })
  await extension.ask('contacts.save', { name: 'Maria', address: client.account.address })
  await popup.send(PAYEE, '1.5', 'Rent for March')
  await popup.press('Close')

  const twin: Address = getAddress(`${PAYEE.slice(0, 6)}${'2'.repeat(32)}${PAYEE.slice(-4)}`.toLowerCase())
  await client.impersonateAccount({ address: twin })
  await client.setBalance({ address: twin, value: parseEther('1') })
  await client.sendTransaction({ account: twin, to: address, value: parseEther('0.001') })
  await deployOddToken(client, address)
  await coin.send('transfer', address, parseEther('250.123456'))
  await expect(popup.feed).toHaveText([
    /From Maria.*\+250\.12 COIN/s,
    /To Landlord.*Rent for March.*−1\.5 ETH/s,
    /Received.*From another wallet.*\+12\.48 ETH/s,
  ])
  await expect(main).not.toContainText(/fee address|contract|ML-DSA|ECDSA/i)
  await expect(popup.button('Coin')).toContainText('250.12 COIN')
  await looksRight(popup.page, 'home')

  await popup.press('From Maria')
  await expect(popup.fact('From')).toContainText(new RegExp(`${client.account.address}.*250\\.123456 COIN`, 's'))
  await looksRight(popup.page, 'payment')
  await popup.press('Back', 'History')
  await expect(popup.button(/\+0\.001 ETH Look-alike/)).toBeVisible()
  await expect(popup.button(/ODD Unknown token/)).toBeVisible()
  await looksRight(popup.page, 'history')
  expect(extension.errors).toEqual([])
})
