import type { Page } from '@playwright/test'
import { parseEther } from 'viem'
import { deployContracts } from '../../extension/core/chain/deploy.ts'
import { startAnvil, type Anvil } from '../../extension/tools/testing/anvil.ts'
import type { Extension } from '../support/extension.ts'
import { readyWallet } from '../support/popup.ts'
import { test as base, expect } from '../support/test.ts'
import { providerOf, serveSites } from './sites.ts'

export { expect }

/** What is left of the window inside its frame. */
const WINDOW_SIZE = { width: 420, height: 660 }

/** The wallet's user, as far as sites are concerned. */
function userOf(extension: Extension) {
  const windows = () => extension.context.pages().filter((page) => page.url() === extension.url('approval'))
  const user = {
    windows,

    /** The oldest request, once `count` are waiting. */
    async waiting(count = 1) {
      await expect.poll(() => extension.ask('dapps.queue'), { intervals: [20] }).toHaveLength(count)
      return (await extension.ask('dapps.queue'))[0]
    },

    /** The approval window, once it has this title. The window of the request before may still be closing. */
    async sees(title: string): Promise<Page> {
      await expect.poll(() => extension.ask('dapps.queue'), { intervals: [20] }).not.toEqual([])
      let page!: Page
      await expect(async () => {
        page = windows().at(-1)!
        await page.setViewportSize(WINDOW_SIZE)
        expect(await page.locator('h1').allTextContents()).toEqual([title])
        expect(await page.getByText('Checking the request').count()).toBe(0)
      }).toPass({ timeout: 30_000, intervals: [30] })
      return page
    },

    /** Presses a button at the bottom, and waits until that request has left the window. */
    async press(page: Page, name: string) {
      const button = (await page.locator('footer').getByRole('button', { name, exact: true }).elementHandle())!
      await button.click()
      await button.waitForElementState('hidden').catch((error) => expect(page.isClosed(), error).toBe(true))
    },

    /** Answers a request in the window, and gives what the site gets. */
    async answers<T>(request: Promise<T>, title: string, button: string, look?: (page: Page) => Promise<void>) {
      const answering = user.sees(title).then(async (page) => {
        await look?.(page)
        await user.press(page, button)
      })
      return (await Promise.all([request, answering]))[0]
    },

    /** The same through the window's messages, without its pause before a click, where the screen is not the point. */
    async approves<T>(request: Promise<T>) {
      async function approve(id: string) {
        const review = await extension.ask('dapps.review', { id })
        await extension.ask('dapps.approve', { id, accountIds: review.accountIds, previewId: review.preview?.id })
      }
      // The window reviews the request too, once, and only the latest review can be approved.
      const approving = user
        .waiting()
        .then(({ id }) =>
          approve(id).catch((error) => (/out of date/.test(error.message) ? approve(id) : Promise.reject(error))),
        )
      return (await Promise.all([request, approving]))[0]
    },
  }
  return user
}

type Fixtures = {
  /** An unlocked wallet on Local, whose account holds 10 ETH and does not exist yet. */
  wallet: Awaited<ReturnType<typeof readyWallet>>
  user: ReturnType<typeof userOf>
  /** Opens a page of the site with this name. */
  visit: (
    name: string,
    path?: string,
  ) => Promise<{ page: Page; origin: string; request: ReturnType<typeof providerOf> }>
  /** Chain 1337, with the contracts and with ETH for the wallet, which does not know it yet. */
  second: Anvil
}

export const test = base.extend<Fixtures>({
  wallet: async ({ extension, anvil }, use) => use(await readyWallet(extension, anvil)),

  async user({ extension }, use) {
    await use(userOf(extension))
    expect(extension.errors).toEqual([])
  },

  async visit({ extension }, use) {
    const sites = await serveSites()
    await use(async (name, path = '/') => {
      const [page, origin] = [await extension.context.newPage(), sites.origin(name)]
      await page.goto(origin + path)
      return { page, origin, request: providerOf(page) }
    })
    sites.stop()
  },

  async second({ wallet }, use) {
    const anvil = await startAnvil({ chainId: 1337 })
    await deployContracts(anvil.client)
    for (const address of [wallet.address, wallet.feeAddress])
      await anvil.client.setBalance({ address, value: parseEther('10') })
    await anvil.client.mine({ blocks: 1 })
    await use(anvil)
    await anvil.stop()
  },
})
