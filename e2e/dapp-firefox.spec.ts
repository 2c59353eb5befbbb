import type { MessageName } from '../extension/background/api/messages.ts'
import { providerOf, serveSites } from './dapp/sites.ts'
import { askFrom } from './support/ask.ts'
import { firefoxPath, launchFirefox } from './support/firefox.ts'
import { PAYEE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

test('in Firefox, a site connects, has a message signed and sends', async ({ anvil, node }) => {
  test.skip(!firefoxPath, 'Firefox is not installed. Install it, or set TWOFOLD_FIREFOX to its path.')
  test.slow()
  const sites = await serveSites()
  const { browser, open } = await launchFirefox(node)
  try {
    const wallet = await open('verifier')
    await wallet.locator('main').wait()
    const { address } = await readyWallet({ ask: (name: MessageName, params) => askFrom(wallet, name, params) }, anvil)
    const page = await browser.newPage()
    await page.goto(sites.origin('shop'))
    const request = providerOf(page)

    // The driver cannot follow the extension's own windows, but another of its pages can reach them.
    async function answers(asked: Promise<unknown>, label: string) {
      const click = (label: string) => {
        const buttons = chrome.extension
          .getViews()
          .flatMap(({ document }) => [...document.querySelectorAll('footer button')])
        const button = buttons.find((it) => it.textContent.trim() === label && !it.disabled)
        button?.click()
        return Boolean(button)
      }
      const clicked = expect.poll(() => wallet.evaluate(click, label), { timeout: 60_000, intervals: [100] }).toBe(true)
      return (await Promise.all([asked, clicked]))[0]
    }

    expect(await answers(request('eth_requestAccounts'), 'Connect')).toEqual([address])
    const signature = await answers(request('personal_sign', 'hello', address), 'Sign')
    expect(await anvil.client.verifyMessage({ address, message: 'hello', signature })).toBe(true)
    const hash = await answers(request('eth_sendTransaction', { to: PAYEE, value: '0x7' }), 'Confirm')
    await anvil.client.waitForTransactionReceipt({ hash })
    expect(await anvil.client.getBalance({ address: PAYEE })).toBe(7n)

    await page.evaluate(() => window.ethereum.on('accountsChanged', (accounts) => (window.accounts = accounts)) && null)
    await askFrom(wallet, 'wallet.lock')
    await expect.poll(() => page.evaluate(() => window.accounts)).toEqual([])
  } finally {
    await browser.close()
    sites.stop()
  }
})
