import { test as base } from '@playwright/test'
import { startAnvil, type Anvil } from '../../extension/tools/testing/anvil.ts'
import { startProxy, type Proxy } from '../../extension/tools/testing/proxy.ts'
import { chromiumOptions, launchExtension, type Extension, type LaunchOptions } from './extension.ts'

export { expect } from '@playwright/test'

type Fixtures = {
  /** An empty chain of this test's own. */
  anvil: Anvil
  /** The fault proxy in front of `anvil`. The browser reaches it as the wallet's built-in Local network. */
  node: Proxy
  /** Starts a further browser with the extension. It is closed after the test. */
  launch: (options?: LaunchOptions) => Promise<Extension>
  /** A browser with the extension and a fresh profile. */
  extension: Extension
}

export const test = base.extend<Fixtures>({
  // For Playwright's own `page`, a browser without the extension.
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  launchOptions: [({}, use) => use(chromiumOptions()), { scope: 'worker' }],

  // eslint-disable-next-line no-empty-pattern
  async anvil({}, use) {
    const anvil = await startAnvil()
    await use(anvil)
    await anvil.stop()
  },

  async node({ anvil }, use) {
    const proxy = await startProxy(anvil.url)
    await use(proxy)
    await proxy.stop()
  },

  async launch({ node }, use, testInfo) {
    const launched: Extension[] = []
    await use(async (options) => {
      const extension = await launchExtension({ node, ...options })
      launched.push(extension)
      return extension
    })
    for (const [i, extension] of launched.entries()) {
      if (testInfo.status !== testInfo.expectedStatus) {
        for (const error of extension.errors) console.error(error)
        for (const [j, page] of extension.context.pages().entries()) {
          if (/^about:|\.json$/.test(page.url())) continue
          await page.screenshot({ path: testInfo.outputPath(`failed-${i}-${j}.png`), timeout: 5000 }).catch(() => {})
        }
      }
      await extension.close()
    }
  },

  extension: async ({ launch }, use) => use(await launch()),
})
