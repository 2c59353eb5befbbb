import { erc1155Abi, erc20Abi, erc721Abi, getAddress, maxUint256, numberToHex, parseEther, type Address } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { deriveKeys } from '../extension/core/protocol/derive.ts'
import { accountAddress } from '../extension/core/protocol/versions.ts'
import { deploySupport } from '../extension/tools/testing/accounts.ts'
import { startAnvil } from '../extension/tools/testing/anvil.ts'
import { looksRight } from './support/looks.ts'
import { fundSelected, openPopup, PASSWORD, PAYEE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

const OLD_KEY = `0x${'c0ffee42'.repeat(8)}` as const
const OLD_PHRASE = 'letter advice cage absurd amount doctor acoustic avoid letter advice cage above'

test('tokens move in from an ordinary address, are sent and revoked, and show in the history', async ({
  extension,
  anvil,
}) => {
  const { client } = anvil
  const { address, accountId, feeAddress } = await readyWallet(extension, anvil, { eth: '0', gas: '0' })
  const { coin, deed } = await deploySupport(anvil)
  const coins = (holder: Address) =>
    client.readContract({ ...coin, abi: erc20Abi, functionName: 'balanceOf', args: [holder] })
  const old = privateKeyToAccount(OLD_KEY).address
  await client.setBalance({ address: old, value: parseEther('3') })
  await coin.send('transfer', old, parseEther('40'))
  await deed.send('transferFrom', client.account.address, address, 7n)
  const popup = await openPopup(extension)

  await test.step('move in', async () => {
    await popup.press('More', 'Move in')
    await popup.fill({ 'Private key': OLD_KEY })
    await popup.press('Continue', 'Add a token')
    await popup.fill({ 'Token contract': coin.address.toLowerCase() })
    await popup.press('Look it up')
    await expect(popup.fact('Symbol')).toHaveText('COIN')
    await popup.press('Add the token')
    await expect(popup.page.getByRole('checkbox', { name: '40 COIN' })).toBeChecked()
    await popup.press('Review')
    await popup.confirm()
    expect(await coins(address)).toBe(parseEther('40'))
    expect(await client.getBalance({ address })).toBeGreaterThan(parseEther('2.9'))
    expect(await client.getBalance({ address: feeAddress })).toBeGreaterThan(0n)
    await client.setBalance({ address: feeAddress, value: parseEther('1') })
  })

  await test.step('send a token', async () => {
    await popup.press('Close', /^Coin 40 COIN/)
    await popup.fill({ To: PAYEE, Amount: '2,5' })
    await popup.press('Review')
    await expect(popup.fact('Token contract')).toHaveText(coin.address)
    await popup.confirm()
    expect(await coins(PAYEE)).toBe(parseEther('2.5'))
  })

  await test.step('send an NFT', async () => {
    await popup.press('Close', 'More', 'NFTs')
    await expect(popup.page.getByRole('list', { name: 'Sent to you' })).toContainText('#7')
    await looksRight(popup.page, 'nfts')
    await popup.press('Deed', 'Paid before')
    await expect(popup.field('Collection contract')).toHaveValue(deed.address)
    await popup.press('Review')
    await expect(popup.page.getByText(/DEED\s+#7/)).toBeVisible()
    await popup.confirm()
    expect(await client.readContract({ ...deed, abi: erc721Abi, functionName: 'ownerOf', args: [7n] })).toBe(PAYEE)
  })

  await test.step('revoke an allowance', async () => {
    const allowance = () =>
      client.readContract({ ...coin, abi: erc20Abi, functionName: 'allowance', args: [address, PAYEE] })
    const calls = [{ ...coin.call('approve', PAYEE, maxUint256), value: 0n }]
    const { id } = await extension.ask('outbox.preview', { accountId, intent: { kind: 'calls', calls } })
    await extension.ask('outbox.confirm', { previewId: id })
    await expect.poll(allowance).toBe(maxUint256)
    await popup.open('allowances')
    await expect(popup.page.getByRole('heading', { name: 'Unlimited COIN' })).toBeVisible()
    await popup.press('Revoke')
    await popup.confirm()
    expect(await allowance()).toBe(0n)
    await popup.press('Close')
    await expect(popup.page.getByText('No allowance was found')).toBeVisible()
  })

  await test.step('history', async () => {
    await popup.press('Back', 'History')
    await expect(popup.button(/\+40 COIN/)).toBeVisible()
    await expect(popup.button(/−2\.5 COIN Verified/)).toBeVisible()
    await expect(popup.button(/Verified$/)).toHaveCount(4)
    expect((await popup.download('Export CSV')).toString()).toMatch(new RegExp(`${PAYEE}.*2\\.5|2\\.5.*${PAYEE}`))
    await popup.press(/−2\.5 COIN/, 'Verify')
    await popup.seesValid()
  })
  expect(extension.errors).toEqual([])
})

test('copies of an ERC-1155 token go to a contact, who is then edited and removed', async ({ extension, anvil }) => {
  const { client } = anvil
  const { address } = await readyWallet(extension, anvil)
  const { ticket } = await deploySupport(anvil)
  await ticket.send('safeTransferFrom', client.account.address, address, 2n, 5n, '0x')
  const popup = await openPopup(extension, 'contacts')
  await popup.press('Add a contact')
  await popup.fill({ Name: 'Box office', Address: PAYEE.toLowerCase() })
  await popup.press('Save')
  await popup.sees('Contacts')

  await popup.open('sendNft')
  await popup.press('Box office')
  await popup.fill({ 'Collection contract': ticket.address, 'Token ID': '2', Copies: '3' })
  await popup.press('Review')
  await popup.confirm()
  expect(await client.readContract({ ...ticket, abi: erc1155Abi, functionName: 'balanceOf', args: [PAYEE, 2n] })).toBe(
    3n,
  )

  await popup.open('contacts')
  await popup.press('Box office')
  await expect(popup.field('Address')).toHaveValue(PAYEE)
  await popup.fill({ Name: 'Theatre', Address: address })
  await popup.press('Save')
  await popup.sees('Contacts')
  expect(await extension.ask('contacts.list')).toEqual([{ name: 'Theatre', address }])
  await popup.press('Theatre', 'Remove the contact')
  await popup.sees('Contacts')
  expect(await extension.ask('contacts.list')).toEqual([])
})

test('200 payees of a CSV file are paid under one signature', async ({ extension, anvil }) => {
  const { address } = await readyWallet(extension, anvil, { eth: '30' })
  const payees = Array.from({ length: 200 }, (_, i) =>
    getAddress(numberToHex(BigInt(i + 1) * 0x9e3779b97f4a7c15n ** 2n, { size: 20 })),
  )
  const popup = await openPopup(extension, 'payMany')
  await popup.upload(
    'Or load a CSV file',
    ['address,amount', ...payees.map((to, i) => `${to},${(i + 1) / 1000}`)].join('\n'),
  )
  await expect(popup.field('Payees')).not.toBeEmpty()
  await popup.press('Review')
  await expect(popup.page.getByText('20.1 ETH')).toBeVisible()
  await popup.confirm()
  await expect(popup.fact('Nonce')).toHaveText('0')
  expect(await anvil.client.getBalance({ address: payees[199] })).toBe(parseEther('0.2'))
  expect(await anvil.client.getBalance({ address })).toBe(parseEther('9.9'))
})

test('a stuck payment is sped up, another is cancelled, and Max withdraws the rest', async ({ extension, anvil }) => {
  const { client } = anvil
  const { address } = await readyWallet(extension, anvil)
  const popup = await openPopup(extension)
  await client.setAutomine(false)

  for (const [remedy, outcome] of [
    ['Speed up', 'Done'],
    ['Cancel it', 'Cancelled'],
  ]) {
    await popup.review(PAYEE, '1')
    await popup.press('Confirm')
    await expect(popup.page.getByText('waiting to be mined')).toBeVisible()
    await popup.press('Close', /^To .*Pending/, remedy, 'Confirm')
    await expect(popup.fact('Other transactions')).toBeVisible()
    await client.mine({ blocks: 1 })
    await popup.reaches(outcome)
  }
  expect(await client.getBalance({ address: PAYEE })).toBe(parseEther('1'))

  await client.setAutomine(true)
  await popup.press('Close')
  await expect(popup.balance).toContainText(/\b9 ETH/)
  await popup.press('More', 'Fee address', 'Withdraw', 'Max', 'Review')
  await expect(popup.fact('To')).toContainText('Your fee address')
  await popup.confirm()
  expect(await client.getBalance({ address })).toBe(0n)
})

test('a custom network is added, set up, used, renamed and removed', async ({ extension }) => {
  const bare = await startAnvil({ chainId: 4242 })
  try {
    await extension.ask('wallet.create', {
      password: PASSWORD,
      phrase: await extension.ask('wallet.newPhrase'),
      choice: DEFAULT_CHOICE,
    })
    const popup = await openPopup(extension)
    await popup.press('Add a network')
    await popup.fill({ Name: 'Bare', 'Node URL': `127.0.0.1:${bare.port}`, 'Chain id (optional)': '77' })
    await popup.press('Add and switch')
    await expect(popup.alert(/4242.*77|77.*4242/)).toBeVisible()
    await popup.fill({ 'Chain id (optional)': '' })
    await popup.press('Add and switch')
    await popup.sees('Add funds')
    await fundSelected(extension, bare)
    await popup.press('Back', 'Set up this network')
    await expect(popup.fact('Expected fee')).toContainText('ETH')
    await popup.confirm()
    await popup.send(PAYEE, '1')
    expect(await bare.client.getBalance({ address: PAYEE })).toBe(parseEther('1'))

    await popup.open('networks')
    await popup.press('Edit Bare')
    await popup.fill({ Name: 'Spare' })
    await expect(popup.button('Remove the network')).toHaveCount(0)
    await popup.press('Save')
    await expect(popup.button('Spare')).toBeVisible()
    await extension.ask('networks.select', { chainId: 31337 })
    await popup.press('Edit Spare', 'Remove the network')
    await popup.sees('Networks')
    await expect(popup.button('Spare')).toHaveCount(0)
  } finally {
    await bare.stop()
  }
})

test('accounts are renamed, imported and found by address, and a payment link pays one of them', async ({
  extension,
  anvil,
}) => {
  const first = await readyWallet(extension, anvil)
  const popup = await openPopup(extension, 'account')
  await popup.fill({ Name: 'Daily' })
  await popup.press('Save the name', 'Back', 'Account: Daily', 'Add an account', 'Import a phrase')
  await popup.fill({ Name: 'Old', 'Recovery phrase': OLD_PHRASE })
  await popup.press('Import', 'Done')
  await expect(popup.button('Account: Old')).toBeVisible()

  const unused = accountAddress((await deriveKeys(OLD_PHRASE, { index: 1 })).keys)
  await popup.open('addByAddress')
  await popup.fill({ 'Account address': unused.toLowerCase() })
  await popup.press('Find the account', 'Receive')
  await expect(popup.page.getByText(unused)).toBeVisible()
  await popup.press('Request a payment')
  await popup.fill({ Amount: '0,75' })
  await popup.press('Create the request')
  await expect(popup.page.getByRole('img', { name: 'QR code of the payment link' })).toBeVisible()
  await popup.press('Copy payment link', 'Back', 'Back', 'Account', 'Daily', 'Send')
  await popup.field('To').press('ControlOrMeta+v')
  await expect(popup.field('Amount')).toHaveValue('0.75')
  await popup.press('Review')
  await expect(popup.fact('From')).toContainText(`Daily ${first.address.slice(0, 6)}…${first.address.slice(-4)}`)
  await popup.confirm()
  expect(await anvil.client.getBalance({ address: unused })).toBe(parseEther('0.75'))
  await popup.open('history')
  await expect(popup.button(/^Sent to Account 3 .*−0\.75 ETH/)).toBeVisible()
  expect(extension.errors).toEqual([])
})
