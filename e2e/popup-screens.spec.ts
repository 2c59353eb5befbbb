// One walk through every screen. With TWOFOLD_SCREENSHOTS set to a folder, it leaves a picture of each there.
import AxeBuilder from '@axe-core/playwright'
import type { Locator, Page } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { maxUint256, parseEther } from 'viem'
import { inProject } from '../extension/tools/build/paths.ts'
import { deploySupport } from '../extension/tools/testing/accounts.ts'
import { openPopup, PASSWORD, PAYEE, POPUP_SIZE, readyWallet, type Popup } from './support/popup.ts'
import { expect, test } from './support/test.ts'

const SCREENS = readFileSync(inProject('extension/pages/popup/loaders.ts'), 'utf8').match(/\w+(?=: \(\) => import)/g)!
const CONTROLS =
  'main :is(button, input:not([type=radio]:not(:checked)), select, textarea, summary, a[href]):not(:disabled):visible'

async function seriousFindings(page: Page, rules?: string[]): Promise<string[]> {
  // The builder injects axe anew on each run, which takes longer than the run.
  if (await page.evaluate(() => !('axe' in window)))
    await new AxeBuilder({ page }).setLegacyMode().withRules('label').analyze()
  const violations = await page.evaluate(
    async (runOnly) =>
      (await window['axe'].run({ resultTypes: ['violations'], ...(runOnly && { runOnly }) })).violations,
    rules,
  )
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
}

/** The controls that the Tab key does not reach, or that show no outline when it does. */
async function missedByKeyboard(page: Page): Promise<string[]> {
  const controls = page.locator(CONTROLS)
  await page.evaluate(() => {
    document.querySelector('h1')!.focus()
    window['reached'] = new Set()
    document.onkeyup = () => {
      const focused = document.activeElement!
      if (getComputedStyle(focused).outlineStyle !== 'none') window['reached'].add(focused)
    }
  })
  const count = await controls.count()
  const hasBack = await page.getByRole('button', { name: 'Back', exact: true }).count()
  if (hasBack) await page.keyboard.press('Shift+Tab')
  for (let i = hasBack; i < count; i++) await page.keyboard.press('Tab')
  return controls.evaluateAll((all) => all.filter((it) => !window['reached'].has(it)).map(({ outerHTML }) => outerHTML))
}

async function photograph(page: Page, name: string) {
  const folder = process.env.TWOFOLD_SCREENSHOTS
  if (!folder) return
  const height = await page.locator('main').evaluate((main) => main.scrollHeight)
  await page.setViewportSize({ ...POPUP_SIZE, height })
  await page.screenshot({ path: `${folder}/${name}.png` })
  await page.setViewportSize(POPUP_SIZE)
}

function inspector({ page }: Popup) {
  const seen = new Set<string>()
  let count = 0
  async function inspect(name: string, ready?: Locator) {
    await ready?.first().waitFor()
    seen.add(/#(\w+)/.exec(page.url())?.[1] ?? name)
    const file = `${`${++count}`.padStart(2, '0')}-${name}`
    await page.emulateMedia({ colorScheme: 'dark' })
    expect.soft(await seriousFindings(page, ['color-contrast', 'link-in-text-block']), `${name}, dark`).toEqual([])
    await photograph(page, `${file}-dark`)
    await page.emulateMedia({ colorScheme: 'light' })
    expect.soft(await seriousFindings(page), `${name}, light`).toEqual([])
    await photograph(page, `${file}-light`)
    expect.soft(await missedByKeyboard(page), `${name}, keyboard`).toEqual([])
    expect
      .soft(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth), `${name}, width`)
      .toBe(0)
    expect
      .soft(await page.locator('main').innerText(), name)
      .not.toMatch(/quantum[- ](safe|proof|resistant)|undefined|NaN/i)
  }
  return { inspect, seen }
}

test('every screen works by keyboard and has no serious axe finding, in light and dark', async ({
  extension,
  anvil,
}) => {
  test.slow()
  const popup = await openPopup(extension)
  const { page, field, button, fact } = popup
  const { inspect, seen } = inspector(popup)
  const text = (shown: string | RegExp) => page.getByText(shown)

  async function visit(screen: string, ready?: Locator) {
    await popup.open(screen)
    await inspect(screen.replace(/\?(\w*).*/, '-$1'), ready)
  }

  /** Tabs to a control and presses Enter, or types. */
  async function use(control: Locator, typed?: string) {
    await expect(control).toBeEnabled()
    for (let i = 0; !(await control.evaluate((it) => it === document.activeElement)); i++) {
      expect(i, `the Tab key reaches ${control}`).toBeLessThan(30)
      await page.keyboard.press('Tab')
    }
    await (typed ? page.keyboard.insertText(typed) : page.keyboard.press('Enter'))
  }

  // A random phrase can hold "banana" or "tenant", which the search for NaN would find.
  const phrase = `${'zoo '.repeat(23)}vote`
  await page.evaluate((it) => chrome.storage.session.set({ 'popup.pendingPhrase': it }), phrase)

  await inspect('welcome')
  await visit('restorePhrase')
  await visit('restoreBackup')
  await visit('create', page.getByText('vote'))
  await use(button('I have written'))
  await popup.fill({ 'New password': PASSWORD, 'Repeat the password': PASSWORD })
  await expect(field('New password')).toHaveAttribute('type', 'password')
  await use(button('Reveal').first())
  await expect(field('New password')).toHaveAttribute('type', 'text')
  await expect(field('Repeat the password')).toHaveAttribute('type', 'password')
  await inspect('create-revealed')
  await use(button('Create the wallet'))
  await inspect('create-check', popup.alert('not word'))
  await popup.open()

  const { address, accountId } = await readyWallet(extension, anvil, { eth: '12.48', gas: '0.05' })
  const { coin } = await deploySupport(anvil)
  await coin.send('transfer', address, parseEther('250'))
  await extension.ask('tokens.add', { address: coin.address })
  await extension.ask('contacts.save', { name: 'Landlord', address: PAYEE })
  const calls = [{ ...coin.call('approve', PAYEE, maxUint256), value: 0n }]
  const { id: previewId } = await extension.ask('outbox.preview', { accountId, intent: { kind: 'calls', calls } })
  await extension.ask('outbox.confirm', { previewId })
  await popup.feed.filter({ hasText: 'Contract call', hasNotText: /Queued|Pending/ }).waitFor()

  // A whole payment with no pointer.
  await use(button(/^Send$/))
  await inspect('send', button('Landlord'))
  await use(button('Landlord'))
  await use(field('Amount'), '1.5')
  await use(field('Message (optional)'), 'Rent for March')
  await use(button('Review'))
  await inspect('review', fact('Network'))
  await use(button('Choose who pays'))
  await inspect('review-payer', field('Who pays the fee'))
  await use(button('Confirm'))
  await inspect('result', button('Verify'))
  await use(button('Verify'))
  await inspect('verify', page.locator('[data-check]'))
  await use(button('Back'))
  await use(button('Close'))
  await inspect('home', text('10.98 ETH'))

  await use(button(/^From .*COIN/))
  await inspect('payment', fact('From'))

  await popup.review(`${PAYEE.slice(0, 10)}${'7'.repeat(26)}${PAYEE.slice(-6)}`.toLowerCase(), '99')
  await inspect('review-blocked')
  await visit('history', button(/Verified/))
  await use(button(/^Sent/))
  await inspect('history-row', fact('Nonce'))
  await visit('allowances', button('Revoke'))
  await visit('newAccount', text(/about [\d,]+ gas/))
  await visit('newAccount?link=yes', text(/about [\d,]+ gas/))
  await visit('rotate', text(/about [\d,]+ gas/))
  await visit('discover', button('Done'))
  await visit('contacts', button('Landlord'))
  await visit('addFunds', button('Confirm'))
  await visit('sendIn')
  await visit('moveIn', button(/ETH$/))
  await use(button(/ETH$/))
  await inspect('moveIn-assets', page.getByRole('checkbox'))
  await visit('network?chainId=31337')
  for (const [screen, action, shown] of [
    ['keys', 'Export', 'Copy private key'],
    ['phrase', 'Show', 'Hide'],
    ['backup', 'Save the file', 'I have the file'],
  ]) {
    await visit(screen, screen === 'keys' ? button('Copy public key') : undefined)
    await use(field('Password'), PASSWORD)
    await use(button(action))
    await inspect(`${screen}-open`, button(shown))
  }
  for (const screen of SCREENS) if (!seen.has(screen) && !['forgot', 'damaged'].includes(screen)) await visit(screen)

  const next = `${PASSWORD} staple`
  await popup.open('password')
  await popup.fill({ 'Current password': PASSWORD, 'New password': next, 'Repeat the password': next })
  await use(button('Change the password'))
  await popup.sees('Password changed')
  await popup.open('settings')
  await field('Lock when unused for').selectOption('5 minutes')
  await expect.poll(async () => (await extension.ask('wallet.state')).autoLockMinutes).toBe(5)
  await use(button('Lock'))
  await inspect('unlock', button('Unlock'))
  await visit('forgot')
  await use(button('Back'))
  await use(field('Password'), next)
  await page.keyboard.press('Enter')
  await popup.sees('Wallet')

  await extension.ask('wallet.lock')
  await page.evaluate(() => chrome.storage.local.set({ 'vault.a': '{', 'vault.b': '{' }))
  await extension.killWorker()
  await inspect('damaged', button('Save a raw copy'))

  expect(SCREENS.filter((screen) => !seen.has(screen))).toEqual([])
  expect(extension.errors).toEqual([])
})
