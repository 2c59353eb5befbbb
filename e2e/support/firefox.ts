import { randomUUID } from 'node:crypto'
import puppeteer, { type Page } from 'puppeteer-core'
import { firefoxManifest } from '../../extension/tools/build/manifest.ts'
import { inProject } from '../../extension/tools/build/paths.ts'
import { firstInstalled } from '../../extension/tools/cli/browser.ts'

export const firefoxPath =
  process.env.TWOFOLD_FIREFOX ||
  firstInstalled(['firefox-esr', 'firefox', '/Applications/Firefox.app/Contents/MacOS/firefox'])

/**
 * Starts the installed Firefox, headless, with the built extension, and `node` as its Local network. Puppeteer drives
 * it over WebDriver BiDi, because Playwright needs a patched Firefox.
 */
export async function launchFirefox(node: { port: number }) {
  const origin = randomUUID()
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: firefoxPath,
    timeout: 120_000,
    // Without it, the driver may not enter an extension's pages.
    args: ['--remote-allow-system-access'],
    extraPrefsFirefox: {
      'extensions.webextensions.uuids': JSON.stringify({
        [firefoxManifest.browser_specific_settings.gecko.id]: origin,
      }),
      'network.socket.forcePort': `8545=${node.port}`,
      'network.dns.disabled': true,
      'network.proxy.type': 0,
    },
  })

  async function open(name: string): Promise<Page> {
    const page = await browser.newPage()
    page.setDefaultTimeout(60_000)
    // Firefox reports no navigation events for these pages, so goto() never returns. Wait for an element instead.
    page.goto(`moz-extension://${origin}/${name}/index.html`, { timeout: 0 }).catch(() => {})
    return page
  }

  try {
    await browser.installExtension(inProject('dist/firefox'))
  } catch (error) {
    await browser.close()
    throw error
  }
  return { browser, open }
}
