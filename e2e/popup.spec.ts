import { parseEther } from 'viem'
import { deployContracts } from '../extension/core/chain/deploy.ts'
import { choiceId, isDerivable, type KeyChoice } from '../extension/core/protocol/choice.ts'
import { fundSelected, openPopup, PASSWORD, PAYEE, PHRASE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

test('a newcomer creates a wallet, takes test ETH, deposits, sends 5 ETH and verifies it', async ({
  extension,
  anvil,
  node,
}) => {
  await deployContracts(anvil.client)
  const popup = await openPopup(extension)
  const { page } = popup
  const words = () => page.getByRole('list', { name: 'Recovery phrase' }).getByRole('listitem').allTextContents()

  await popup.press('Create a wallet')
  await expect.poll(words).toHaveLength(24)
  const phrase = await words()

  // The words that are being written down survive a reload.
  await page.reload()
  await expect.poll(words).toEqual(phrase)

  await popup.press('I have written it down')
  await popup.fill({ 'New password': 'short', 'Repeat the password': 'other' })
  await popup.press('Create the wallet')
  await expect(popup.alert('too short')).toBeVisible()
  await expect(popup.alert('passwords differ')).toBeVisible()
  await expect(popup.alert('That is not word')).toHaveCount(3)
  await popup.press('Back')
  await popup.createWallet()
  expect(node.requests).toEqual([])
  await expect
    .poll(async () => JSON.stringify(await page.evaluate(() => chrome.storage.session.get())))
    .not.toContain(phrase.join(' '))

  await popup.press('Local', 'Get test ETH')
  await expect(popup.button('Confirm')).toBeVisible()
  await page.getByText('Advanced').click()
  await popup.press('Deposit another amount')
  await popup.fill({ Amount: '8' })
  await popup.press('Review')
  await popup.confirm()
  await popup.press('Close')
  await expect(popup.balance).toContainText('8 ETH')
  await expect(popup.feed).toHaveText([/Added funds.*\+8 ETH/s])

  await popup.press('Send')
  await popup.fill({ To: PAYEE, Amount: '5', 'Message (optional)': 'rent' })
  await popup.press('Review')
  await expect(popup.fact('To')).toHaveText(PAYEE)
  const hash = await popup.confirm()
  const receipt = await anvil.client.getTransactionReceipt({ hash })
  expect(await anvil.client.getBalance({ address: PAYEE })).toBe(parseEther('5'))
  await expect(popup.fact('Message')).toHaveText('rent')
  await expect(popup.fact('Nonce')).toHaveText('0')
  await expect(popup.fact('Gas used')).toHaveText(receipt.gasUsed.toLocaleString('en'))
  await expect(popup.fact('Signature, 3420 bytes')).toContainText('0x4859')
  await popup.press('Close')
  // The account has repaid the fee.
  await expect(popup.balance).toContainText(/\b2\.99\d* ETH/)
  expect((await extension.ask('wallet.state')).accounts).toMatchObject([{ version: 2 }])

  await popup.press('More', 'Keys')
  const publicKey = await popup.download('Save public key')
  await popup.press('Back', 'Verify a payment')
  await popup.fill({ 'Transaction hash': hash })
  await page
    .getByText(/public key/i)
    .first()
    .click()
  await page.getByRole('textbox', { name: /public key/i }).fill(publicKey.toString())
  await popup.press('Verify$')
  await popup.seesValid()
  await expect(page.locator('[data-check]:not(.passed)')).toHaveText([/anchor.*Skipped/is])
  expect(extension.errors).toEqual([])
})

const hybridAndSingle = (protection: KeyChoice['protection'], algorithms: [string, string]): KeyChoice[] => [
  { protection, algorithm: algorithms[0], mode: 'hybrid' },
  { protection, algorithm: algorithms[1], mode: 'single' },
]

const GROUPS: Record<string, KeyChoice[]> = {
  'ML-DSA and ECDSA': [
    ...hybridAndSingle('enforced', ['ML-DSA-87', 'ML-DSA-44']),
    ...hybridAndSingle('anchored', ['ML-DSA-44', 'ML-DSA-65']),
    { protection: 'classical', algorithm: 'ECDSA', mode: 'single' },
  ],
  'Falcon, MAYO and SNOVA': [
    ...hybridAndSingle('anchored', ['Falcon-512', 'Falcon-1024']),
    ...hybridAndSingle('anchored', ['MAYO-1', 'MAYO-3']),
    ...hybridAndSingle('anchored', ['SNOVA_24_5_4', 'SNOVA_37_8_4']),
  ],
}

for (const [group, choices] of Object.entries(GROUPS)) {
  test(`accounts with ${group} keys send and verify`, async ({ extension, anvil }) => {
    await readyWallet(extension, anvil)
    const popup = await openPopup(extension)
    for (const [i, choice] of choices.entries()) {
      await test.step(choiceId(choice), async () => {
        await popup.open('newAccount')
        await popup.choose(choice)
        await expect(popup.fact('A transfer on Local')).toContainText(/ETH\s*about [\d,]+ gas/)
        await expect(popup.fact('Restored by')).toContainText(isDerivable(choice) ? 'recovery phrase' : 'backup file')
        await popup.press('Create the account')
        if (!isDerivable(choice)) await popup.saveBackup()
        await popup.sees('Wallet')
        await popup.open('account')
        await expect(popup.fact('Protection')).toContainText(
          new RegExp(`${choice.protection}\\s*${choice.algorithm}`, 'i'),
        )
        await fundSelected(extension, anvil)
        await popup.send(PAYEE, '1')
        expect(await anvil.client.getBalance({ address: PAYEE })).toBe(parseEther(`${i + 1}`))
        await popup.press('Verify')
        await popup.seesValid()
        await expect(popup.fact('Protection')).toContainText(new RegExp(choice.protection, 'i'))
      })
    }
    expect(extension.errors).toEqual([])
  })
}

test('a new account is an Express one, and says what its payments will cost', async ({ extension, anvil }) => {
  await readyWallet(extension, anvil)
  const popup = await openPopup(extension, 'newAccount')
  await expect(popup.fact('A transfer on Local')).toContainText(/about 1\d\d,\d{3} gas/)
  await expect(popup.fact('The first from a device')).toContainText(/about 1,\d{3},\d{3} gas/)
  await popup.press('Create the account')
  await popup.sees('Wallet')
  await popup.open('account')
  await expect(popup.fact('Contract')).toContainText('Not created yet')
  await expect(popup.fact('Kind')).toHaveText('Express account')
})

test('an Anchored account rotates to Enforced, keeps its address, and comes back from the phrase', async ({
  extension,
  launch,
  anvil,
}) => {
  const choice = { protection: 'anchored', algorithm: 'ML-DSA-44', mode: 'hybrid' } as const
  const { address, feeAddress } = await readyWallet(extension, anvil, { choice })
  let popup = await openPopup(extension)
  await expect(popup.balance).toContainText('Anchored')
  const before = await popup.send(PAYEE, '1')

  await popup.press('Close', 'More', 'Rotate keys')
  await expect(popup.page.getByText('do not help if the phrase leaked')).toBeVisible()
  await popup.press('Review')
  await popup.confirm()
  await popup.open('account')
  await expect(popup.fact('Protection')).toContainText(/Enforced\s*ML-DSA-65/)
  await expect(popup.fact('Account')).toHaveText(address)
  await expect(popup.fact('Fee address')).not.toHaveText(feeAddress)
  await popup.open(`verify?hash=${before}`)
  await popup.seesValid()

  popup = await openPopup(await launch())
  await popup.press('Restore from a phrase')
  await popup.fill({
    'Recovery phrase': PHRASE.replace('yellow', 'year'),
    'New password': PASSWORD,
    'Repeat the password': PASSWORD,
  })
  await popup.press('Restore$')
  await expect(popup.alert('fails its checksum')).toBeVisible()
  await popup.fill({ 'Recovery phrase': PHRASE.toUpperCase() })
  await popup.press('Restore$', 'Local', 'Show the accounts')
  await popup.press(new RegExp(address.slice(0, 6)))
  await expect(popup.balance).toContainText('9 ETH')
  await expect(popup.balance).not.toContainText('Anchored')
  await popup.send(PAYEE, '2')
  expect(await anvil.client.getBalance({ address: PAYEE })).toBe(parseEther('3'))
})

test('with an empty fee address, another address pays, or another wallet submits the exported operation', async ({
  extension,
  launch,
  anvil,
}) => {
  const other = await launch()
  const first = await readyWallet(extension, anvil)
  await extension.ask('accounts.create', {
    name: 'Savings',
    choice: { protection: 'enforced', algorithm: 'ML-DSA-44', mode: 'hybrid' },
  })
  const { feeAddress } = await fundSelected(extension, anvil, { gas: '0' })
  const popup = await openPopup(extension)

  await popup.review(PAYEE, '1')
  await expect(popup.alert(/needs [\d.]+ ETH more/)).toBeVisible()
  await expect(popup.button('Confirm')).toBeDisabled()
  await popup.press('Let another pay')
  await popup.field('Who pays the fee').selectOption(first.feeAddress)
  await expect(popup.fact('Fee paid by')).toHaveText(first.feeAddress)
  const hash = await popup.confirm()
  expect((await anvil.client.getTransaction({ hash })).from).toBe(first.feeAddress.toLowerCase())

  await popup.review(PAYEE, '2', 'by courier')
  await popup.press('Let another pay')
  await popup.field('Who pays the fee').selectOption('export')
  await popup.press('Confirm and export')
  await popup.reaches('Not executed')
  const file = await popup.download('Save the operation')
  expect(await anvil.client.getBalance({ address: PAYEE })).toBe(parseEther('1'))

  await readyWallet(other, anvil, { phrase: await other.ask('wallet.newPhrase'), eth: '0' })
  const courier = await openPopup(other, 'submit')
  await courier.upload('Operation file', file)
  await expect(courier.fact('Message')).toHaveText('by courier')
  await courier.confirm()
  await popup.reaches('Done')
  expect(await anvil.client.getBalance({ address: PAYEE })).toBe(parseEther('3'))

  // A refill in the middle of a payment leads back to that payment.
  await popup.review(PAYEE, '4')
  await popup.press('Refill the fee address')
  await popup.field('From').selectOption(first.feeAddress)
  await popup.fill({ Amount: '0.25' })
  await popup.press('Review')
  await popup.confirm()
  expect(await anvil.client.getBalance({ address: feeAddress })).toBe(parseEther('0.25'))
  await popup.press('Close')
  await popup.confirm()
  expect(await anvil.client.getBalance({ address: PAYEE })).toBe(parseEther('7'))
})

test('a backup file and an exported TLV key each bring back an account that the phrase cannot', async ({
  extension,
  launch,
  anvil,
}) => {
  await readyWallet(extension, anvil)
  const popup = await openPopup(extension, 'newAccount')
  await popup.fill({ Name: 'Falcon' })
  await popup.choose({ protection: 'anchored', algorithm: 'Falcon-512', mode: 'hybrid' })
  await popup.press('Create the account')
  await popup.sees('Save a backup file')
  await popup.press('Back')
  await expect(popup.balance).not.toContainText('0x')
  await expect(popup.button('Receive')).toHaveCount(0)
  await popup.press('Save the backup file')
  const backup = await popup.saveBackup()
  const { address } = await fundSelected(extension, anvil)
  await popup.open('keys')
  await popup.fill({ Password: PASSWORD })
  await popup.press('Export the private keys')
  const key = await popup.download('Save private key')
  await expect(popup.page.locator('main')).not.toContainText(key.toString().slice(100, 120))

  const restored = await openPopup(await launch())
  await restored.press('Restore from a backup file')
  await restored.upload('Backup file', backup)
  await restored.fill({ 'Password of the file': 'not the password' })
  await restored.press('Restore$')
  await expect(restored.alert(/wrong password/i)).toBeVisible()
  await restored.fill({ 'Password of the file': PASSWORD })
  await restored.press('Restore$')
  await expect(restored.page.getByText('Restored 2 accounts')).toBeVisible()
  await restored.press('Continue', 'Account', 'Falcon')
  await restored.sees('Wallet')
  await restored.send(PAYEE, '1')
  await expect(restored.fact('From')).toContainText(address)

  // A forgotten password, a new wallet in the same browser, and the key alone.
  await popup.open('settings')
  await popup.press('Lock', 'Forgot your password\\?')
  await popup.page.getByRole('checkbox').check()
  await popup.press('Set it aside')
  await popup.sees('Twofold')
  await readyWallet(extension, anvil, { phrase: await extension.ask('wallet.newPhrase') })
  await popup.sees('Wallet')
  await popup.open('importTlv')
  await popup.fill({ 'Exported private key': key.toString().trim().slice(0, -2) })
  await popup.page.getByRole('radio', { name: 'Anchored' }).check()
  await popup.press('Import')
  await expect(popup.alert(/key|TLV/)).toBeVisible()
  await popup.upload('Or its file', key)
  await expect(popup.field('Exported private key')).toHaveCount(0)
  await popup.press('Import')
  await popup.saveBackup()
  await popup.send(PAYEE, '2')
  await expect(popup.fact('From')).toContainText(address)

  // The password comes back to mind, and so does the wallet that was set aside.
  await popup.open('restoreBackup')
  await popup.upload('Backup file', await popup.download('Save earlier wallet 1'))
  await popup.fill({ 'Password of the file': PASSWORD })
  await popup.press('Restore$')
  await expect(popup.page.getByText('Restored 2 accounts')).toBeVisible()
  expect((await extension.ask('wallet.state')).accounts).toHaveLength(3)
})
