import { createCipheriv, pbkdf2Sync, scryptSync } from 'node:crypto'
import { getAddress, hexToBytes, keccak256, parseEther, stringToHex, type Hex } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { startAnvil } from '../extension/tools/testing/anvil.ts'
import { openPopup, PASSWORD, PAYEE, PHRASE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

const KEY: Hex = `0x${'5eed1234'.repeat(8)}`

test('a wrong password, a malformed key, bad fields, too little balance and a stopped node are each explained', async ({
  extension,
  anvil,
  node,
}) => {
  await readyWallet(extension, anvil)
  const popup = await openPopup(extension, 'send')

  await popup.fill({ To: PAYEE.replace('aA', 'Aa'), Amount: '1,500' })
  await popup.press('Review')
  await expect(popup.alert('fails its checksum')).toBeVisible()
  await expect(popup.alert('comma is ambiguous')).toBeVisible()
  await expect(popup.field('To')).toBeFocused()

  await popup.fill({ To: PAYEE, Amount: '11', 'Message (optional)': 'kept' })
  await popup.press('Review')
  await expect(popup.alert('holds 10 ETH, which is 1 ETH too little')).toBeVisible()
  await expect(popup.button('Confirm')).toBeDisabled()
  await popup.press('Back')

  // What was typed outlasts a lock too.
  await extension.ask('wallet.lock')
  await popup.fill({ Password: 'wrong horse battery' })
  await popup.press('Unlock')
  await expect(popup.alert('Wrong password')).toBeVisible()
  await popup.fill({ Password: PASSWORD })
  await popup.press('Unlock')
  await expect(popup.field('Message (optional)')).toHaveValue('kept')
  await expect(popup.page.getByText('Available: 10 ETH')).toBeVisible()

  node.hook = () => 'cut'
  await popup.fill({ Amount: '1' })
  await popup.press('Review')
  await expect(popup.alert(/node/)).toBeVisible({ timeout: 60_000 })
  const reopened = await openPopup(extension)
  await expect(reopened.page.getByRole('status').filter({ hasText: /read \d+ \w+ ago.*node/s })).toBeVisible({
    timeout: 60_000,
  })
  await expect(reopened.balance).toContainText('10 ETH')
  await reopened.page.close()

  // A double click on Confirm pays once, and one on Review does not reach Confirm.
  node.hook = undefined
  await popup.press('Back')
  await popup.button('Review').click()
  await expect(popup.button('Confirm')).toBeEnabled()
  await popup.page.mouse.down({ clickCount: 2 })
  await popup.page.mouse.up({ clickCount: 2 })
  await popup.press('Back', 'Review')
  await popup.button('Confirm').dblclick()
  await popup.reaches('Done')
  expect(node.calls('eth_sendRawTransaction')).toHaveLength(1)
  expect(await anvil.client.getBalance({ address: PAYEE })).toBe(parseEther('1'))

  await popup.open('newAccount?link=yes')
  await popup.fill({ 'Private key': KEY.slice(0, -1) })
  await popup.press('Create the account')
  await expect(popup.alert(/63.*64|64.*63/)).toBeVisible()
  expect(extension.errors).toEqual([])
})

test('the popup opens although its first message is never answered', async ({ extension }) => {
  await extension.context.addInitScript(() => {
    const { runtime } = globalThis.browser ?? chrome
    const { sendMessage } = runtime
    runtime.sendMessage = () => {
      globalThis.lost = true
      runtime.sendMessage = sendMessage
      return new Promise(() => {})
    }
  })
  const popup = await openPopup(extension)
  await expect(popup.button('Create a wallet')).toBeVisible()
  expect(await popup.page.evaluate(() => globalThis.lost)).toBe(true)
})

test('the home screen shows before the background answers, but not past the lock', async ({ extension, anvil }) => {
  const { accountId } = await readyWallet(extension, anvil)
  await extension.ask('accounts.overview', { accountId })
  const blank = await extension.blank()
  const glance = () => blank.evaluate(async () => (await chrome.storage.session.get('vault.glance'))['vault.glance'])
  await extension.ask('wallet.state')
  await expect.poll(async () => (await glance())?.json).toContain('feeBalance')
  expect((await glance()).json).not.toContain(PHRASE)
  await extension.context.addInitScript(() => {
    if (location.pathname.startsWith('/popup'))
      (globalThis.browser ?? chrome).runtime.sendMessage = () => new Promise(() => {})
  })
  const popup = await openPopup(extension)
  await expect(popup.balance).toContainText('10 ETH')

  await extension.ask('wallet.lock')
  await extension.ask('wallet.state')
  expect(await glance()).toBeUndefined()
})

test('a payment that reverts says that it can still be executed, and is cancelled', async ({
  extension,
  anvil,
  node,
}) => {
  const { address } = await readyWallet(extension, anvil)
  const popup = await openPopup(extension)
  await popup.review(PAYEE, '1')
  node.hook = async ({ method }) => {
    if (method === 'eth_sendRawTransaction') await anvil.client.setCode({ address: PAYEE, bytecode: '0x60006000fd' })
  }
  await popup.press('Confirm')
  await popup.reaches('Not executed')
  await expect(popup.page.getByText(/the amount was not sent.*can still be executed/)).toBeVisible()
  await popup.press('Cancel it', 'Confirm')
  await popup.reaches('Cancelled')
  expect(await anvil.client.getBalance({ address })).toBe(parseEther('10'))
})

test('S1, S2: deceptive text stays inert, and a look-alike sender is never suggested', async ({ extension, anvil }) => {
  const { address } = await readyWallet(extension, anvil)
  const popup = await openPopup(extension, 'contact')
  const { page } = popup
  await popup.fill({ Name: 'USD\u0421 <b>desk</b>\u200b', Address: PAYEE })
  await popup.press('Save')
  await popup.sees('Wallet')

  await popup.review(PAYEE, '1', 'plain')
  const places = () =>
    Promise.all([page.getByText(/^1 ETH$/).first(), popup.fact('To').locator('code')].map((it) => it.boundingBox()))
  const before = await places()
  const message = `pay \u202e001 <img src=x>${'\n'.repeat(200)}end`
  await popup.review(PAYEE, '1', message)
  expect(await places()).toEqual(before)
  await expect(popup.fact('Message')).toContainText(/⟨U\+202E⟩001 <img src=x>\s*⟨200 line breaks⟩/)
  await expect(popup.fact('To')).toContainText(/<b>desk<\/b>⟨U\+200B⟩.*mixed alphabets/)
  await expect(page.locator('main :is(img, b)')).toHaveCount(0)
  const hash = await popup.confirm()
  expect((await anvil.client.getTransaction({ hash })).input).toContain(stringToHex(message).slice(2))

  const twin = getAddress(`${PAYEE.slice(0, 6)}${'2'.repeat(32)}${PAYEE.slice(-4)}`.toLowerCase())
  await anvil.client.impersonateAccount({ address: twin })
  await anvil.client.setBalance({ address: twin, value: parseEther('1') })
  for (const value of [0n, 1n]) await anvil.client.sendTransaction({ account: twin, to: address, value })
  await popup.open('history')
  await expect(popup.button(/\+<0\.000001 ETH/)).toBeVisible()

  await popup.open('send')
  await popup.fill({ To: PAYEE.slice(0, 6) })
  await expect(page.getByRole('list', { name: 'Suggestions' }).getByRole('button')).toHaveText([/desk/])
  await popup.review(twin, '1')
  const warning = popup.alert('looks like one that you know')
  await expect(warning.locator('code')).toHaveText([twin, PAYEE])
  expect((await warning.locator('code').first().locator('mark').allTextContents()).join('')).toBe('2'.repeat(32))
})

test('S1: a token that hides characters in its symbol is flagged on the home screen and in the review', async ({
  extension,
  anvil,
}) => {
  await readyWallet(extension, anvil)
  // Runtime code that gives every call the same ABI string, whose first word, 32, also serves as decimals and balance.
  const symbol = stringToHex('USD\u0421\u202e<i>').slice(2)
  const answer =
    [32, symbol.length / 2].map((word) => word.toString(16).padStart(64, '0')).join('') + symbol.padEnd(64, '0')
  const token = getAddress(`0x${'70'.repeat(20)}`)
  await anvil.client.setCode({ address: token, bytecode: `0x6060600c60003960606000f3${answer}` })
  const popup = await openPopup(extension, 'tokens')
  await popup.fill({ 'Token contract': token })
  await popup.press('Look it up')
  const flagged = /USD\u0421⟨U\+202E⟩<i>\s*hidden characters\s*mixed alphabets/
  await expect(popup.fact('Symbol')).toHaveText(flagged)
  await popup.press('Add the token', flagged)
  await popup.fill({ To: PAYEE })
  await popup.press('Max', 'Review')
  await expect(popup.page.getByText(flagged).first()).toBeVisible()
  await expect(popup.fact('To')).toHaveText(PAYEE)
  expect(await popup.page.locator('main').textContent()).not.toContain('\u202e')
})

test('S3, S4: tiny and huge amounts are exact in a German browser, and both wallets show the real parties', async ({
  launch,
  anvil,
}) => {
  const [sender, receiver] = await Promise.all([launch({ context: { locale: 'de-DE' } }), launch()])
  const from = await readyWallet(sender, anvil, { eth: '2000000000000' })
  const to = await readyWallet(receiver, anvil, { phrase: await receiver.ask('wallet.newPhrase'), eth: '3' })
  const popup = await openPopup(sender)

  for (const [typed, shown] of [
    ['1,000000000000000001', '1.000000000000000001'],
    ['1e12', '1000000000000'],
    ['0.000000000000000001', '0.000000000000000001'],
  ]) {
    const exact = popup.page.getByText(`${shown} ETH`, { exact: true }).first()
    await popup.review(to.address, typed)
    await expect(exact).toBeVisible()
    const pasted = await exact.innerText()
    await popup.press('Back')
    await expect(popup.field('Amount')).toHaveValue(typed)
    await popup.fill({ Amount: pasted })
    await popup.press('Review')
    await expect(exact).toBeVisible()
  }
  await expect(popup.page.getByText('Some exchanges do not credit ETH sent by a contract')).toBeVisible()
  const hash = await popup.confirm()
  expect(await anvil.client.getBalance({ address: to.address })).toBe(parseEther('3') + 1n)
  expect((await anvil.client.getTransaction({ hash })).to).not.toBe(to.address.toLowerCase())

  await popup.press('Close')
  await expect(popup.feed.first()).toContainText(/To 0x.*−<0\.000001 ETH/s)
  await popup.press('History')
  await popup.sees('History')
  await popup.press(/−<0\.000001 ETH Verified/)
  await expect(popup.fact('To')).toContainText(new RegExp(`${to.address}\\s*0\\.0{17}1 ETH`))

  // Before the receiver's contract exists, only the payment from a Twofold account has left a log.
  const other = await openPopup(receiver, 'history')
  await expect(other.button(/\+<0\.000001 ETH/)).toBeVisible()
  await expect(other.page.getByText(/^\s*3 ETH has arrived that is not listed/)).toBeVisible()
  await other.send(PAYEE, '0', 'hello')
  const second = await popup.send(to.address, '1.000000000000000001')
  await other.open('history')
  await other.press(/\+1 ETH/)
  await expect(other.fact('From')).toContainText(new RegExp(`${from.address}\\s*1\\.0{17}1 ETH`))
  await other.open(`verify?hash=${second}`)
  await other.seesValid()
  await expect(other.fact('To')).toContainText(to.address)
})

test('S5: a recipient on another network waits for a switch, and an own key never reaches the node', async ({
  extension,
  anvil,
  node,
}) => {
  const { accountId } = await readyWallet(extension, anvil)
  const optimism = await startAnvil({ chainId: 10 })
  try {
    await extension.ask('networks.save', { name: 'OP Mainnet', rpcUrl: optimism.url, chainId: 10 })
    const popup = await openPopup(extension, 'send')
    for (const text of [`oeth:${PAYEE}`, `ethereum:${PAYEE}@10?value=2.5e18`]) {
      await popup.fill({ Amount: '1', To: text })
      await popup.press('Review')
      await expect(popup.alert('is for OP Mainnet, and you are on Local')).toBeVisible()
    }
    await popup.press('Switch to OP Mainnet')
    await expect(popup.button('Switch to OP Mainnet')).toHaveCount(0)
    await expect(popup.field('Amount')).toHaveValue('2.5')
    await popup.press('Review')
    await expect(popup.fact('Network')).toHaveText('OP Mainnet (chain 10)')

    // A switch from elsewhere does not carry the review along.
    await extension.ask('networks.select', { chainId: 31337 })
    await expect(popup.alert('has changed since you began')).toBeVisible()
    await expect(popup.button('Confirm')).toBeDisabled()

    const { ownerKey } = await extension.ask('accounts.privateKey', { accountId, password: PASSWORD })
    await popup.open('verify')
    await popup.fill({ 'Transaction hash': ownerKey })
    await popup.press('Verify$')
    await expect(popup.alert('one of your private keys')).toBeVisible()
    expect(JSON.stringify(node.requests)).not.toContain(ownerKey.slice(2))
  } finally {
    await optimism.stop()
  }
})

function keystore(
  kdf: 'scrypt' | 'pbkdf2',
  costs: object = kdf === 'scrypt' ? { n: 8192, r: 8, p: 1 } : { c: 4096, prf: 'hmac-sha256' },
) {
  const [salt, iv] = [Buffer.alloc(32, 7), Buffer.alloc(16, 9)]
  const derived =
    kdf === 'scrypt' ? scryptSync('sesame', salt, 32, { N: 8192 }) : pbkdf2Sync('sesame', salt, 4096, 32, 'sha256')
  const secret = createCipheriv('aes-128-ctr', derived.subarray(0, 16), iv).update(hexToBytes(KEY))
  const mac = keccak256(Buffer.concat([derived.subarray(16), secret])).slice(2)
  const kdfparams = { dklen: 32, salt: salt.toString('hex'), ...costs }
  const cipher = { cipher: 'aes-128-ctr', cipherparams: { iv: iv.toString('hex') }, ciphertext: secret.toString('hex') }
  return JSON.stringify({ version: 3, crypto: { ...cipher, kdf, kdfparams, mac } })
}

test('F1, F2: keystores and CSV files are read as people save them', async ({ extension, anvil }) => {
  await readyWallet(extension, anvil)
  const owner = privateKeyToAccount(KEY).address
  const popup = await openPopup(extension)
  async function openKeystore(screen: string, file: string | Uint8Array, password = 'sesame') {
    await popup.open(screen)
    await popup.field('What you have').selectOption('keystore')
    await popup.upload('Keystore file', file, 'UTC--2024-01-01')
    await popup.fill({ 'Keystore password': password })
    await popup.field('Keystore password').press('Enter')
  }

  for (const [file, password, message] of [
    [keystore('scrypt'), 'barley', 'Wrong password'],
    [keystore('scrypt').slice(0, 200), 'sesame', 'not a keystore'],
    [keystore('scrypt', { n: 2 ** 30, r: 8, p: 1 }), 'sesame', /asks for .*memory/],
    [new Uint8Array(2 ** 21), 'sesame', 'too large'],
  ] as const) {
    await openKeystore('moveIn', file, password)
    await expect(popup.alert(message)).toBeVisible()
  }
  const progress = popup.page.evaluate(
    () =>
      new Promise((seen) =>
        new MutationObserver(() => document.querySelector('progress') && seen(true)).observe(document.body, {
          subtree: true,
          childList: true,
        }),
      ),
  )
  await openKeystore('moveIn', `\ufeff${keystore('scrypt').replace('"crypto"', '"Crypto"')}\r\n`)
  await expect(popup.page.getByRole('region', { name: 'From' })).toContainText(owner)
  expect(await progress).toBe(true)

  const rows = [PAYEE, owner]
  const payments = async () => {
    await popup.press('Review')
    await expect(popup.fact('2 payments')).toBeVisible()
    return popup.fact('2 payments').innerText()
  }
  await popup.open('payMany')
  await popup.fill({ Payees: `${rows[0]}, 1.5, "Doe, Jane"\n${rows[1]}, 0.25, =Joe` })
  const clean = await payments()
  const saved = `\ufeffJuly payroll\r\nName;ADDRESS;Amount\r\n"Doe, Jane";${rows[0]};1,5\r\n;;\r\n=Joe;${rows[1].toLowerCase()};0,25\r\n\r\n`
  await popup.open('payMany')
  await popup.upload('Or load a CSV file', saved.replace('0,25', 'ten'))
  await expect(popup.field('Payees')).toHaveValue(/ten/)
  await popup.press('Review')
  await expect(popup.alert(/^Line 5: /)).toBeVisible()
  await popup.upload('Or load a CSV file', saved, 'mended.csv')
  await expect(popup.field('Payees')).toHaveValue(/0,25/)
  expect(await payments()).toBe(clean)

  await popup.send(PAYEE, '1', '=HYPERLINK("x")')
  await popup.open('history')
  await expect(popup.button(/−1 ETH/)).toBeVisible()
  expect((await popup.download('Export CSV')).toString()).toContain(`"'=HYPERLINK(""x"")"`)

  await openKeystore('newAccount?link=yes', keystore('pbkdf2'))
  await popup.saveBackup()
  await popup.open('account')
  await expect(popup.fact('Fee address')).toHaveText(owner)
})

test('L4: a damaged vault says so, is not overwritten, and offers a raw copy and a restore', async ({ extension }) => {
  await extension.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: DEFAULT_CHOICE })
  const cut = await (
    await extension.blank()
  ).evaluate(async () => {
    const copies = await chrome.storage.local.get(['vault.a', 'vault.b'])
    for (const key in copies) copies[key] = copies[key].slice(0, 300)
    await chrome.storage.local.set(copies)
    return copies
  })
  await extension.restart()
  const popup = await openPopup(extension)
  const stored = () => popup.page.evaluate(() => chrome.storage.local.get())

  await popup.sees('The stored wallet is damaged')
  await expect(popup.button('Set it aside')).toBeDisabled()
  const piece = cut['vault.a'].slice(-20)
  expect((await popup.download('Save a raw copy')).toString()).toContain(piece)
  expect(await stored()).toMatchObject(cut)

  await popup.page.getByRole('checkbox').check()
  await popup.press('Set it aside', 'Restore from a phrase')
  await popup.fill({ 'Recovery phrase': PHRASE, 'New password': PASSWORD, 'Repeat the password': PASSWORD })
  await popup.press('Restore$')
  await popup.sees('Choose a network')
  await popup.open('restoreBackup')
  expect((await popup.download('Save earlier wallet 1')).toString()).toContain(piece)
})
