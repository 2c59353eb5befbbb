import { chromium, type BrowserContext, type Page } from '@playwright/test'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { MessageName, Messages } from '../../extension/background/api/messages.ts'
import { inProject } from '../../extension/tools/build/paths.ts'
import { EXTENSION_ID, findChromium, QUIET_FLAGS } from '../../extension/tools/cli/browser.ts'
import { askFrom } from './ask.ts'

export type LaunchOptions = {
  /** A profile folder to use and keep. By default a fresh one, removed by `close()`. */
  profile?: string
  /** The loopback node that the wallet reaches as its built-in Local network. By default that network is down. */
  node?: { port: number }
  /** Further options of Playwright's context, such as `locale` or `colorScheme`. */
  context?: Parameters<typeof chromium.launchPersistentContext>[1]
}

export const extensionFolder = resolve(process.env.TWOFOLD_EXTENSION ?? inProject('dist/chrome'))

/** How every test starts Chromium: headless, and able to reach loopback only. */
export function chromiumOptions(node?: { port: number }) {
  const executablePath = findChromium()
  if (!executablePath) throw new Error('No Chromium was found. Install it, or set TWOFOLD_CHROMIUM to its path.')
  const rules = [
    // Tests never touch what really listens on 8545: it may be the developer's own chain.
    `MAP 127.0.0.1:8545 ${node ? `127.0.0.1:${node.port}` : '~NOTFOUND'}`,
    ...['127.0.0.1', 'localhost', '*.localhost'].map((host) => `MAP ${host} 127.0.0.1`),
    'MAP * ~NOTFOUND',
  ]
  const args = [...QUIET_FLAGS, '--disable-gpu', '--no-proxy-server', `--host-resolver-rules=${rules.join(', ')}`]
  return { executablePath, headless: true, args }
}

/** Starts Chromium with the built extension. Needs no test runner, so benchmarks use it too. */
export async function launchExtension(options: LaunchOptions = {}) {
  if (!existsSync(join(extensionFolder, 'manifest.json'))) {
    throw new Error(`There is no extension in ${extensionFolder}. Run "npm run build".`)
  }
  const profile = options.profile ?? mkdtempSync(join(tmpdir(), 'twofold-profile-'))
  const errors: string[] = []
  let blank: Promise<Page> | undefined

  async function start(): Promise<BrowserContext> {
    const { args, ...launch } = chromiumOptions(options.node)
    args.push(`--disable-extensions-except=${extensionFolder}`, `--load-extension=${extensionFolder}`)
    const context = await chromium.launchPersistentContext(profile, { ...launch, args, ...options.context })
    context.on('weberror', (event) => errors.push(event.error().stack ?? event.error().message))
    context.on('console', (line) => /Content Security Policy/i.test(line.text()) && errors.push(line.text()))
    blank = undefined
    return context
  }

  const extension = {
    id: EXTENSION_ID,
    profile,
    context: await start(),
    /** Uncaught exceptions and CSP violations of all pages so far. */
    errors,

    /** The address of a page (`popup`, `verifier#…`, `bench?…`) or of a file in the bundle. */
    url: (path: string) => `chrome-extension://${EXTENSION_ID}/${path.replace(/^(\w+)(?=$|[?#])/, '$1/index.html')}`,

    async open(path: string): Promise<Page> {
      const page = await extension.context.newPage()
      await page.goto(extension.url(path))
      return page
    },

    /** A page of the extension's origin that runs none of its code: `chrome.*` is there, and nothing polls. */
    blank: (): Promise<Page> => (blank ??= extension.open('manifest.json')),

    /** Sends a message of the background's table, as a page of the wallet does. */
    ask: async <Name extends MessageName>(message: Name, ...params: Parameters<Messages[Name]>) =>
      askFrom(await extension.blank(), message, ...params),

    /** Ends the service worker as the browser would, and waits until it is gone. The next event starts a new one. */
    async killWorker(): Promise<void> {
      const devtools = await extension.context.newCDPSession(await extension.blank())
      const stopped = new Promise<void>((resolve) =>
        devtools.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
          if (versions.some(({ runningStatus }) => runningStatus === 'stopped')) resolve()
        }),
      )
      await devtools.send('ServiceWorker.enable')
      await devtools.send('ServiceWorker.stopAllWorkers')
      await stopped
      await devtools.detach()
    },

    /** Closes the browser and starts it on the same profile. Pages from before are gone. */
    async restart(): Promise<void> {
      await extension.context.close()
      extension.context = await start()
    },

    async close(): Promise<void> {
      await extension.context.close()
      if (!options.profile) rmSync(profile, { recursive: true, force: true, maxRetries: 5 })
    },
  }
  return extension
}

export type Extension = Awaited<ReturnType<typeof launchExtension>>
