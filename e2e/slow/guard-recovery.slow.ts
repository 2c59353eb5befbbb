// What a recovery sheet must hold, each on the Local chain and on a second one where the account has only received.
import { parseEther } from 'viem'
import { deployContracts } from '../../extension/core/chain/deploy.ts'
import { DEFAULT_CHOICE } from '../../extension/core/protocol/choice.ts'
import { recoveryFinish } from '../../extension/core/protocol/v2-recovery.ts'
import { startAnvil, type Anvil } from '../../extension/tools/testing/anvil.ts'
import { fund } from '../support/chains.ts'
import { looksRight } from '../support/looks.ts'
import { virtualPasskey } from '../support/passkey.ts'
import { openPopup, PASSWORD, PAYEE, PHRASE } from '../support/popup.ts'
import { copySheet, expectUnstored, guardedAccount, typeSheet } from '../support/sheet.ts'
import { test as base, expect } from '../support/test.ts'
import { payment, selectedAccount } from '../support/wallet.ts'

const [HOUR, WEEK] = [3600, 7 * 86_400]
const OTHER_PHRASE = `${'abandon '.repeat(11)}about`

/** A chain that starts `behind` seconds ago can pass the delay without getting ahead of the wallet's clock. */
const chainFixture =
  (chainId: number) =>
  async ({ behind }, use) => {
    const chain = await startAnvil({ chainId, args: ['--timestamp', `${Math.floor(Date.now() / 1000) - behind}`] })
    await use(chain)
    await chain.stop()
  }

const test = base.extend<{ behind: number; second: Anvil }>({
  behind: [WEEK, { option: true }],
  anvil: chainFixture(31337),
  second: chainFixture(1337),
})

test.describe.configure({ timeout: 5 * 60_000 })

const addSecond = (extension, { url }) => extension.ask('networks.save', { name: 'Second', rpcUrl: url, chainId: 1337 })

async function newWallet(extension, second, phrase = PHRASE) {
  await extension.ask('wallet.create', { password: PASSWORD, phrase, choice: DEFAULT_CHOICE, version: 2 })
  await addSecond(extension, second)
  await extension.ask('networks.select', { chainId: 31337 })
}

async function pass({ client }, seconds: number) {
  await client.increaseTime({ seconds })
  await client.mine({ blocks: 1 })
}

const badgeOf = async (extension) => (await extension.blank()).evaluate(() => chrome.action.getBadgeText({}))

/** Home reads the chain every few seconds, and at once when the page loads. */
async function homeAfresh(popup) {
  await popup.open()
  await popup.page.reload()
  await popup.sees('Wallet')
}

/** Sends what the screen asks for to the address that it shows. */
async function payForGas(popup, chain) {
  const asked = popup.page.getByRole('status').filter({ hasText: 'First, pay for the gas' })
  const amount = /send about\s+([\d.]+)/.exec(await asked.innerText())![1]
  await expect(popup.page.getByRole('img', { name: 'QR code of the fee address' })).toBeVisible()
  const address = await popup.page.getByRole('region', { name: 'Fee address' }).locator('code').innerText()
  await fund(chain, address.trim(), amount)
}

async function perform(popup, button: string) {
  await popup.press(button)
  await popup.confirm()
  await popup.press('Close')
}

/** An hour before the end neither the wallet nor the chain lets it finish. */
async function waitOutDelay(account, chain) {
  await pass(chain, WEEK - HOUR)
  await expect(account.preview({ kind: 'finishRecovery' })).rejects.toThrow('not over')
  await expect(chain.client.call(recoveryFinish(account.address))).rejects.toThrow('revert')
  await pass(chain, HOUR)
}

async function expectToSpend(account, { client }) {
  await account.perform(payment(PAYEE, parseEther('2')))
  expect(await client.getBalance({ address: PAYEE })).toBe(parseEther('2'))
}

test('with the passkey gone, the sheet brings the funds back after the delay', async ({ extension, anvil, second }) => {
  await Promise.all([deployContracts(anvil.client), deployContracts(second.client), newWallet(extension, second)])
  const popup = await openPopup(extension, 'addFunds')
  await popup.page.getByText('Advanced').click()
  await looksRight(popup.page, 'addFunds')
  await popup.press('Use a passkey')
  await popup.fill({ Name: 'Savings', 'Delay in days': '6' })
  await popup.press('Continue')
  await expect(popup.field('Delay in days')).toHaveAttribute('aria-invalid', 'true')
  await popup.fill({ 'Delay in days': '7' })
  await looksRight(popup.page, 'wizard')
  await popup.press('Continue')
  await virtualPasskey().enrol(popup.page)

  const sheet = await copySheet(popup)
  await looksRight(popup.page, 'sheet')
  const printed = await popup.page.pdf({ format: 'Letter', path: test.info().outputPath('sheet.pdf') })
  expect(printed.toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1)
  await popup.press('I have it on paper')
  await typeSheet(popup, { ...sheet, code: sheet.code.replace('0', '8') })
  await popup.press('Create the account')
  await expect(popup.page.getByText('The code has a mistake')).toBeVisible()
  await looksRight(popup.page, 'type-back')
  await typeSheet(popup, sheet)
  await expectUnstored(extension, popup, sheet, PASSWORD)
  await popup.press('Create the account')

  await popup.sees('Save the account card')
  await looksRight(popup.page, 'card')
  expect((await selectedAccount(extension)).address).toBeNull()
  await popup.press('Back', 'Save the account card')
  await popup.download('Save the card')
  await popup.press('I have the file')
  await expect(popup.button('Receive')).toBeVisible()
  const account = await selectedAccount(extension)
  const { feeAddress, owner } = await account.overview()
  expect(owner).toBe('passkey')
  for (const chain of [anvil, second]) for (const to of [account.address, feeAddress]) await fund(chain, to, '3')

  // The passkey is never plugged in again.
  await popup.open('addAccount')
  await looksRight(popup.page, 'add-account')
  await popup.press('Recover with a sheet')
  await typeSheet(popup, sheet)
  await popup.press('Find the account', 'Recover it here')
  await perform(popup, 'Start the recovery')
  await popup.press('Recover on another network')
  await popup.field('Network').selectOption({ label: 'Second' })
  await expect(popup.page.getByText('already recovering')).toHaveCount(0)
  await popup.press('Recover it here')
  await perform(popup, 'Start the recovery')
  await expect(popup.page.getByText(/Time left: (7 days|6 days and 23 hours)/)).toBeVisible()
  await expectUnstored(extension, popup, sheet, PASSWORD)
  expect(await badgeOf(extension)).toBe('')

  for (const chain of [second, anvil]) {
    await extension.ask('networks.select', { chainId: chain.client.chain.id })
    await waitOutDelay(account, chain)
    await homeAfresh(popup)
    await expect(popup.button('Finish it')).toBeVisible()
    expect(await badgeOf(extension)).toBe('!')
    await popup.press('Finish it')
    await perform(popup, 'Finish the recovery')
    await expect(popup.page.getByText('Before the first payment')).toBeVisible()
    if (chain === second) await looksRight(popup.page, 'finished')
    await popup.press('Fee address of Savings', 'Max')
    await perform(popup, 'Review')
    await expectToSpend(account, chain)
  }
  expect(extension.errors).toEqual([])
})

test('with the phrase gone, a newcomer gets the funds with the sheet alone', async ({ launch, anvil, second }) => {
  const lost = await launch()
  await Promise.all([deployContracts(anvil.client), newWallet(lost, second)])
  const sheet = await guardedAccount(lost)
  const { address } = await selectedAccount(lost)
  for (const chain of [anvil, second]) await fund(chain, address, '3')
  await lost.context.close()

  const extension = await launch()
  const popup = await openPopup(extension)
  await looksRight(popup.page, 'welcome')
  await popup.press('Recover with a sheet')
  const words = await popup.createWallet()
  await popup.press('Local')
  await addSecond(extension, second)
  await typeSheet(popup, { phrase: words.join(' '), code: sheet.code })
  await popup.press('Find the account')
  await expect(popup.alert('do not belong to this code')).toBeVisible()
  await typeSheet(popup, { phrase: sheet.phrase.toUpperCase(), code: sheet.code.toLowerCase().replaceAll('0', 'o') })
  await looksRight(popup.page, 'recover')
  await popup.press('Find the account')
  await expect(popup.fact('Account')).toHaveText(address)
  await expect(popup.fact('Holds')).toHaveText('3 ETH')
  await looksRight(popup.page, 'found')
  await popup.press('Recover it here')
  await expect(popup.page.getByText('First, pay for the gas')).toBeVisible()
  await looksRight(popup.page, 'gas')
  await payForGas(popup, anvil)
  await perform(popup, 'Start the recovery')
  await expect(popup.page.getByText('Time left')).toBeVisible()
  await looksRight(popup.page, 'waiting')

  // Nobody has set up the second chain.
  await popup.press('Recover on another network')
  await popup.field('Network').selectOption({ label: 'Second' })
  await popup.press('Recover it here')
  await payForGas(popup, second)
  await perform(popup, 'Set up this network')
  await perform(popup, 'Start the recovery')
  await popup.press('Go to the wallet')
  await expect(popup.button('Show it')).toHaveCount(2)
  await looksRight(popup.page, 'home-waiting')
  await popup.press('Receive')
  await popup.sees('Do not receive here')

  const account = await selectedAccount(extension)
  for (const chain of [second, anvil]) {
    await extension.ask('networks.select', { chainId: chain.client.chain.id })
    await expect(account.preview(payment(PAYEE, 1n))).rejects.toThrow('does not rule')
    await waitOutDelay(account, chain)
    await homeAfresh(popup)
    await popup.press('Finish it')
    await perform(popup, 'Finish the recovery')
    await expect(popup.page.getByText('This wallet rules the account here')).toBeVisible()
    await expectToSpend(account, chain)
  }

  // The newcomer's own phrase finds the account again, with its card.
  await popup.press('Save the account card')
  const card = await popup.download('Save the card')
  await extension.ask('wallet.setAside')
  await newWallet(extension, second, words.join(' '))
  await homeAfresh(popup)
  await popup.open('fromCard')
  await looksRight(popup.page, 'from-card')
  await popup.upload('Account card', card)
  await popup.sees('Wallet')
  const restored = await selectedAccount(extension)
  expect([restored.address, (await restored.overview()).choice]).toEqual([address, DEFAULT_CHOICE])
  expect(extension.errors).toEqual([])
})

test.describe(() => {
  test.use({ behind: 0 })

  test('a stolen sheet is noticed, stopped and replaced', async ({ extension, launch, anvil, second }) => {
    const thief = await launch()
    await Promise.all([
      ...[anvil, second].map(({ client }) => deployContracts(client)),
      newWallet(extension, second),
      newWallet(thief, second, OTHER_PHRASE),
    ])
    const first = await selectedAccount(extension)
    const sheet = await guardedAccount(extension)
    const account = await selectedAccount(extension)
    const { feeAddress } = await account.overview()
    for (const chain of [anvil, second]) for (const to of [account.address, feeAddress]) await fund(chain, to, '3')
    await account.perform(payment(PAYEE, 1n))
    await extension.ask('accounts.select', { accountId: first.accountId })
    await extension.ask('wallet.lock')

    for (const chain of [anvil, second]) {
      await thief.ask('networks.select', { chainId: chain.client.chain.id })
      await thief.ask('recovery.signStart', { sheet })
      const taken = await selectedAccount(thief)
      await fund(chain, (await taken.overview()).feeAddress, '1')
      await taken.perform({ kind: 'startRecovery' })
    }

    // The wallet has set its alarm, which is brought forward.
    expect(await badgeOf(extension)).toBe('')
    const blank = await extension.blank()
    expect(await blank.evaluate(() => chrome.alarms.get('recovery'))).toMatchObject({ periodInMinutes: 30 })
    await extension.killWorker()
    await blank.evaluate(() => chrome.alarms.create('recovery', { when: Date.now(), periodInMinutes: 30 }))
    await expect.poll(() => badgeOf(extension)).toBe('!')
    expect((await extension.ask('wallet.state')).status).toBe('locked')

    await extension.ask('wallet.unlock', { password: PASSWORD })
    const popup = await openPopup(extension)
    await expect(popup.alert(/They can take “Savings” on .* in 6 days and 23 hours/)).toHaveCount(2)
    await looksRight(popup.page, 'alerts')
    for (const network of ['Local', 'Second']) {
      await popup.alert(network).getByRole('button').click()
      await expect(popup.fact('Network')).toContainText(network)
      await popup.confirm()
      await expect(popup.button('Replace the recovery sheet')).toBeVisible()
      await popup.press('Close')
      await expect(popup.alert(network)).toHaveCount(0)
    }
    expect(await badgeOf(extension)).toBe('')
    await looksRight(popup.page, 'stopped')

    await popup.press('Replace the sheet')
    await expect(popup.field('Delay in days')).toHaveValue('30')
    await looksRight(popup.page, 'replace')
    await popup.press('Name an heir')
    await expect(popup.field('Delay in days')).toHaveValue('365')
    await popup.press('Make a new sheet')
    const next = await copySheet(popup)
    await popup.page.pdf({ format: 'A4', path: test.info().outputPath('heir.pdf') })
    await popup.press('I have it on paper')
    await typeSheet(popup, sheet)
    await popup.press('Review')
    await expect(popup.page.getByText('other words than those of the new sheet')).toBeVisible()
    await typeSheet(popup, next)
    await popup.press('Review')
    await expect(popup.button('Confirm')).toBeEnabled()
    await expectUnstored(extension, popup, next, PASSWORD)
    await popup.confirm()

    await extension.ask('networks.select', { chainId: 31337 })
    await homeAfresh(popup)
    await popup.press('Replace the sheet', 'Use a sheet that you have')
    await typeSheet(popup, next)
    await perform(popup, 'Review')
    await expect(popup.button('Replace the sheet')).toHaveCount(0)
    for (const [chain, days] of [
      [anvil, 30],
      [second, 365],
    ] as const) {
      await thief.ask('networks.select', { chainId: chain.client.chain.id })
      await expect(thief.ask('recovery.signStart', { sheet })).rejects.toThrow('cannot recover')
      expect(await thief.ask('recovery.inspect', { sheet: next })).toMatchObject({
        delay: days * 86_400,
        isPending: false,
      })
    }

    await popup.open('sheet')
    await perform(popup, 'Remove the sheet')
    expect((await account.overview()).recovery.delay).toBeNull()

    await second.stop()
    await homeAfresh(popup)
    await expect(popup.page.getByText(/could not ask Second/)).toBeVisible()
    await looksRight(popup.page, 'unreachable')
    expect(extension.errors).toEqual([])
  })
})
