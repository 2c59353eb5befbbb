import { createWalletClient, http, numberToHex, parseEther, parseGwei, type Address } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { DEFAULT_CHOICE } from '../../extension/core/protocol/choice.ts'
import { deploySupport } from '../../extension/tools/testing/accounts.ts'
import { deployMock } from '../../extension/tools/testing/odd-token.ts'
import { fund } from '../support/chains.ts'
import { looksRight } from '../support/looks.ts'
import { openPopup, PASSWORD, PAYEE, PHRASE } from '../support/popup.ts'
import { scan } from '../support/qr-codes.ts'
import { expect, test } from '../support/test.ts'
import { selectedAccount } from '../support/wallet.ts'

// Every test starts on a chain without the contracts, with a wallet that holds nothing.

const OLD_KEY = `0x${'42'.repeat(32)}` as const
const old = privateKeyToAccount(OLD_KEY)

async function newWallet(extension) {
  await extension.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: DEFAULT_CHOICE, version: 2 })
  await extension.ask('networks.select', { chainId: 31337 })
  return selectedAccount(extension)
}

/** Gives the old address 3 ETH, 40 of an added token, an NFT, and spam. */
async function fillOld(extension, anvil) {
  const { coin, deed } = await deploySupport(anvil)
  await fund(anvil, old.address, '3')
  await coin.send('transfer', old.address, parseEther('40'))
  await deed.send('transferFrom', anvil.client.account.address, old.address, 7n)
  await deployMock(anvil.client, 'SpamToken', 0, old.address)
  await extension.ask('tokens.add', { address: coin.address })
  return { coin, deed }
}

test('Add funds copes with tokens, too little, a lock, a dear node and a step that stops', async ({
  extension,
  anvil,
  node,
}) => {
  const welcome = await openPopup(extension, 'create')
  await expect(welcome.page.getByRole('listitem')).toHaveCount(24)
  await looksRight(welcome.page, 'create-phrase')
  await welcome.press('I have written it down')
  await looksRight(welcome.page, 'create-check')
  await welcome.page.close()

  const wallet = await newWallet(extension)
  const { coin } = await deploySupport(anvil)
  await extension.ask('tokens.add', { address: coin.address })
  const popup = await openPopup(extension)
  const { page } = popup
  await popup.press('Add funds')
  const to = (await scan(page.getByRole('img', { name: /^QR code/ }))) as Address
  await looksRight(page, 'funds-waiting')

  await fund(anvil, to, '0.001')
  await expect(page.getByText(/0\.001 ETH is here/)).toBeVisible()
  await looksRight(page, 'funds-too-little')
  await coin.send('transfer', to, parseEther('25'))
  await expect(page.getByText(/25 COIN.*takes gas/s)).toBeVisible()
  await expect(popup.button('Confirm')).toHaveCount(0)

  await extension.ask('wallet.lock')
  await expect(popup.button('Unlock')).toBeVisible()
  await fund(anvil, to, '2')
  node.hook = ({ method }) =>
    method === 'eth_maxPriorityFeePerGas' ? { result: numberToHex(parseGwei('30')) } : undefined
  await popup.fill({ Password: PASSWORD })
  await popup.press('Unlock')
  await expect(page.getByRole('checkbox', { name: /high fee/ })).toBeVisible()
  await expect(popup.button('Confirm')).toBeDisabled()
  await looksRight(page, 'funds-high-fee')

  node.hook = () => undefined
  await fund(anvil, to, '1')
  await expect(popup.button('Confirm')).toBeEnabled()
  await expect(popup.fact('Into your account')).toHaveText(/25 COIN\s*2\.9\d+ ETH/)
  await looksRight(page, 'funds-review')
  expect(await anvil.client.getTransactionCount({ address: to })).toBe(0)

  // The price leaps while the first step waits, so the second is not signed.
  await anvil.client.setAutomine(false)
  await popup.press('Confirm')
  await expect.poll(async () => (await wallet.rows()).at(-1)?.hash).toBeTruthy()
  await looksRight(page, 'funds-progress')
  node.hook = async ({ method }, forward) => {
    const answer = await forward()
    if (method === 'eth_getBlockByNumber' && answer.result) answer.result.baseFeePerGas = numberToHex(parseGwei('50'))
    return answer
  }
  await anvil.client.setAutomine(true)
  await anvil.client.mine({ blocks: 1 })
  await expect(popup.alert('fee has risen')).toBeVisible()
  await looksRight(page, 'funds-stopped')
  node.hook = () => undefined
  await popup.press('Review it again')
  await popup.addFunds()
  await looksRight(page, 'funds-done')
  expect(await wallet.overview()).toMatchObject({ contracts: 'ready', tokens: [{ balance: parseEther('25') }] })
  expect((await wallet.rows()).filter(({ state }) => state !== 'done')).toEqual([])
})

test('Move in lists what the key holds, and moves the chosen part after the set-up', async ({ extension, anvil }) => {
  const wallet = await newWallet(extension)
  await fillOld(extension, anvil)
  const popup = await openPopup(extension, 'addFunds')
  const { page } = popup
  const box = (name: RegExp) => page.getByRole('checkbox', { name })
  await popup.press('Move in')
  await popup.fill({ 'Private key': OLD_KEY })
  await looksRight(page, 'move-in')
  await popup.press('Continue')
  await expect(box(/^40 COIN/)).toBeChecked()
  await expect(box(/^Set up Local/)).toBeChecked()
  await expect(page.getByRole('region', { name: 'Unknown tokens' }).getByRole('checkbox')).not.toBeChecked()
  await box(/^DEED/).check()
  await popup.press('Only a part of the COIN')
  await popup.fill({ 'Amount of COIN': '41' })
  await popup.press('Review')
  await expect(popup.alert('holds only 40')).toBeVisible()
  await popup.fill({ 'Amount of COIN': '12,5' })
  await looksRight(page, 'move-in-assets')
  await popup.press('Review')
  await expect(popup.button('Confirm')).toBeEnabled()
  await looksRight(page, 'move-in-review')
  await popup.confirm()

  expect(await wallet.overview()).toMatchObject({ notices: [], tokens: [{ balance: parseEther('12.5') }] })
  const left = await extension.ask('addresses.assets', { address: old.address })
  expect(left.assets.map(({ token }) => token.symbol)).toEqual(['COIN', 'SPAM'])
  await popup.send(PAYEE, '2')
})

test('without the old key, the wallet says what to send where, and shows what has arrived', async ({
  extension,
  anvil,
}) => {
  const wallet = await newWallet(extension)
  const { coin, deed } = await fillOld(extension, anvil)
  const other = createWalletClient({ account: old, chain: anvil.client.chain, transport: http(anvil.url) })
  const sendFromOther = async (transaction) =>
    anvil.client.waitForTransactionReceipt({ hash: await other.sendTransaction(transaction) })
  const popup = await openPopup(extension, 'moveIn')
  const { page } = popup
  await popup.press('Send from your other wallet')
  await popup.fill({ 'Address in your other wallet': wallet.address })
  await popup.press('Continue')
  await expect(popup.alert('this account itself')).toBeVisible()
  await popup.fill({ 'Address in your other wallet': ` ${old.address.toLowerCase()} ` })
  await popup.press('Continue')

  const addressFor = async (name: RegExp) =>
    (await page.getByRole('region', { name }).locator('code').first().innerText()).trim()
  const row = (text: string) => page.getByRole('listitem').filter({ hasText: text })
  await expect(row('COIN')).toHaveText(/40 COIN\s*To send/)
  await expect(row('SPAM')).toBeHidden()
  const [forTokens, forEth] = [await addressFor(/tokens and NFTs/), await addressFor(/ETH last/)]
  expect(forTokens).toBe(wallet.address)

  await sendFromOther(coin.call('transfer', forTokens, parseEther('30')))
  await sendFromOther(deed.call('transferFrom', old.address, PAYEE, 7n))
  await sendFromOther({ to: forEth, value: parseEther('2') })
  await expect(row('COIN')).toHaveText(/30 COIN\s*10 COIN is still there\s*Arrived/)
  await expect(row('DEED')).toContainText('Gone, but not here')
  await expect(row('ETH')).toHaveText(/^\s*2 ETH.*Arrived/s)
  await looksRight(page, 'send-in')

  await popup.press('Finish with Add funds')
  await popup.addFunds()
  await popup.press('Continue')
  await expect(row('COIN')).toContainText('Arrived')
  await popup.send(PAYEE, '1')
})
