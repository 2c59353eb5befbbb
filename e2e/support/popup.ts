// Drives the popup as a user does: by the names of its buttons and fields.
import { expect, type Locator, type Page } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { parseEther, type Address, type Hash } from 'viem'
import { deployContracts } from '../../extension/core/chain/deploy.ts'
import { DEFAULT_CHOICE, type KeyChoice } from '../../extension/core/protocol/choice.ts'
import type { Anvil } from '../../extension/tools/testing/anvil.ts'
import type { Extension } from './extension.ts'

export const PASSWORD = 'correct horse battery'
/** A valid phrase whose addresses Anvil has not funded. */
export const PHRASE = 'legal winner thank year wave sausage worth useful legal winner thank yellow'
export const PAYEE: Address = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed'
export const POPUP_SIZE = { width: 380, height: 600 }

export function popupOf(page: Page) {
  const popup = {
    page,
    /** A text names a button by the start of its name, since rows of a list go on with a second line. */
    button: (name: string | RegExp): Locator =>
      page.getByRole('button', { name: typeof name === 'string' ? new RegExp(`^${name}( |:|$)`) : name }),
    field: (label: string): Locator => page.getByLabel(label, { exact: true }),
    /** The value beside a label in a list of facts. */
    fact: (label: string): Locator => page.locator('dt', { hasText: new RegExp(`^${label}\\b`) }).locator('+ dd'),
    alert: (text: string | RegExp): Locator => page.getByRole('alert').filter({ hasText: text }),
    balance: page.getByRole('region', { name: 'Account' }),
    /** The lines of Home's feed, newest first. */
    feed: page.getByRole('list', { name: 'Activity' }).getByRole('button'),

    /** Presses these buttons, one after the other. */
    async press(...names: (string | RegExp)[]) {
      for (const name of names) await popup.button(name).first().click()
    },

    async fill(values: Record<string, string>) {
      for (const [label, value] of Object.entries(values)) await popup.field(label).fill(value)
    },

    upload: (label: string, content: string | Uint8Array, name = 'file') =>
      popup.field(label).setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) }),

    /** Presses a button that saves a file, and gives the file. */
    async download(name: string): Promise<Buffer> {
      const [file] = await Promise.all([page.waitForEvent('download'), popup.press(name)])
      return readFileSync(await file.path())
    },

    sees: (title: string) => expect(page.getByRole('heading', { level: 1 })).toHaveText(title),

    /** Jumps to a screen by its name in popup/shell/screens.ts, or to Home. */
    async open(screen = '') {
      const before = await page.locator('main').elementHandle()
      const atHome = (await page.getByRole('heading', { level: 1 }).textContent()) === 'Wallet'
      // The last character makes the address differ from the present one, even if it names the same screen.
      await page.evaluate((hash) => location.assign(hash), `#${screen}${screen.includes('?') ? '&' : '?'}`)
      if (screen || !atHome) await before!.waitForElementState('hidden')
    },

    /** From the recovery phrase of a new wallet to the choice of a network. Gives the words. */
    async createWallet(): Promise<string[]> {
      const list = page.getByRole('list', { name: 'Recovery phrase' }).getByRole('listitem')
      await expect(list).toHaveCount(24)
      const words = await list.allTextContents()
      await popup.press('I have written it down')
      await popup.sees('Secure your wallet')
      for (const label of await page.getByText(/^Word \d+$/).allTextContents()) {
        await popup.fill({ [label]: words[Number(label.slice(5)) - 1]! })
      }
      await popup.fill({ 'New password': PASSWORD, 'Repeat the password': PASSWORD })
      await popup.press('Create the wallet')
      await popup.sees('Choose a network')
      return words
    },

    /** On Add funds, once money is on its way: confirms, and waits until it is in the account. */
    async addFunds() {
      await popup.press('Confirm')
      await expect(page.getByRole('heading', { level: 1 })).toHaveText('Funds added', { timeout: 60_000 })
    },

    /** On the screen for a new account: the paper's account, with this choice. */
    async choose({ protection, algorithm, mode }: KeyChoice) {
      await page.getByRole('radio', { name: "The paper's account" }).check()
      await page.getByRole('radio', { name: new RegExp(`^${protection}`, 'i') }).check()
      if (protection === 'classical') return
      await popup.field('Algorithm').selectOption(algorithm)
      await popup.field('Mode').selectOption(mode)
    },

    /** From the backup screen. Gives the file. */
    async saveBackup(password = PASSWORD): Promise<Buffer> {
      await popup.fill({ Password: password })
      const file = await popup.download('Save the file')
      await popup.press('I have the file')
      await expect(popup.button('I have the file')).toHaveCount(0)
      return file
    },

    /** Waits until every step on the result screen is in this state. */
    async reaches(state: string) {
      await popup.sees('Result')
      await expect(async () => {
        const states = await page.locator('main [role=status] strong, main [role=alert] strong').allTextContents()
        expect([...new Set(states)], await page.locator('main').innerText()).toEqual([state])
      }).toPass({ timeout: 60_000, intervals: [100] })
    },

    /** From a review: confirms, waits until it is done, and gives the hash of the last transaction. */
    async confirm(): Promise<Hash> {
      await expect(popup.button('Confirm')).toBeEnabled()
      await popup.press('Confirm')
      await popup.reaches('Done')
      return (await popup.fact('Transaction hash').last().locator('code').innerText()).trim() as Hash
    },

    /** From anywhere to the review of a payment in ETH. */
    async review(to: string, amount: string, message = '') {
      await popup.open('send')
      await popup.fill({ To: to, Amount: amount, 'Message (optional)': message })
      await popup.press('Review')
      await expect(popup.fact('Network')).toBeVisible()
    },

    async send(to: string, amount: string, message = ''): Promise<Hash> {
      await popup.review(to, amount, message)
      return popup.confirm()
    },

    /** On the Verify screen: the verdict is Valid, and no check failed or was left undecided. */
    async seesValid() {
      await expect(page.getByRole('region', { name: 'Result' }).locator('strong').first()).toHaveText('Valid')
      await expect(page.locator('[data-check]:is(.failed, .unknown)')).toHaveCount(0)
    },
  }
  return popup
}

export type Popup = ReturnType<typeof popupOf>

export async function openPopup(extension: Extension, screen = ''): Promise<Popup> {
  const page = await extension.context.newPage()
  await page.setViewportSize(POPUP_SIZE)
  await page.goto(extension.url(`popup${screen && `#${screen}`}`))
  await page.locator('main').waitFor()
  return popupOf(page)
}

/** Gives the selected account and its fee address ETH, straight on the chain. */
export async function fundSelected(extension: Extension, anvil: Anvil, { eth = '10', gas = '1' } = {}) {
  const { accounts, selectedId } = await extension.ask('wallet.state')
  const { id: accountId, address } = accounts.find(({ id }) => id === selectedId)!
  const { feeAddress } = await extension.ask('accounts.overview', { accountId })
  await anvil.client.setBalance({ address: address!, value: parseEther(eth) })
  await anvil.client.setBalance({ address: feeAddress, value: parseEther(gas) })
  await anvil.client.mine({ blocks: 1 })
  return { accountId, address: address!, feeAddress }
}

/** Skips the onboarding: contracts on the chain, an unlocked wallet on Local, and a funded account. */
export async function readyWallet(
  extension: Extension,
  anvil: Anvil,
  { phrase = PHRASE, choice = DEFAULT_CHOICE, eth = '10', gas = '1' } = {},
) {
  await Promise.all([
    deployContracts(anvil.client),
    extension.ask('wallet.create', { password: PASSWORD, phrase, choice }),
  ])
  await extension.ask('networks.select', { chainId: 31337 })
  return fundSelected(extension, anvil, { eth, gas })
}
