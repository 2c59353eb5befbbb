// Part of `npm run test:release`: the watch mode, on a copy whose source the test may edit.
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { inProject } from '../../extension/tools/build/paths.ts'
import { freePort, startCommand } from '../support/command.ts'
import { chromiumOptions } from '../support/extension.ts'
import { freshRepository } from '../support/fresh-copy.ts'
import { expect, test } from '../support/test.ts'

const POPUP = '/popup/index.html'
const SIGN_OF_EDIT = 'about:blank#edited'

/** Asks over HTTP, because Playwright can hang if it attaches to a browser while an extension reloads. */
async function tabsOf(debugPort: number, address: string): Promise<{ id: string; title: string }[]> {
  const targets = await (await fetch(`http://127.0.0.1:${debugPort}/json/list`)).json()
  return targets.filter(({ type, url }) => type === 'page' && url.includes(address))
}

test('npm run dev outlives a mistake, and reloads the extension and its tab after an edit', async () => {
  const cwd = await freshRepository(mkdtempSync(join(tmpdir(), 'twofold-watch-')))
  symlinkSync(inProject('node_modules'), join(cwd, 'node_modules'))
  for (const built of ['contracts/out', 'contracts/cache'])
    cpSync(inProject(built), join(cwd, built), { recursive: true })
  const [port, debugPort] = [await freePort(), await freePort()]
  const { executablePath, args } = chromiumOptions({ port })
  const words = [executablePath, ...args, '--headless', '--no-sandbox', `--remote-debugging-port=${debugPort}`]
  const program = join(cwd, 'browser')
  writeFileSync(program, `#!/bin/sh\nexec ${words.map((word) => `'${word}'`).join(' ')} "$@"\n`, { mode: 0o755 })
  const env = { DISPLAY: ':0', TWOFOLD_CHROMIUM: program }
  const dev = startCommand(['npm', 'run', 'dev', '--', '--port', `${port}`], { cwd, env })
  try {
    await dev.printed('Ready.', test.info().timeout)
    const entry = join(cwd, 'extension/background/index.ts')
    const source = readFileSync(entry, 'utf8')
    appendFileSync(entry, 'const = \n')
    await dev.printed('The build failed.')
    const before = await tabsOf(debugPort, POPUP)
    expect(before).toHaveLength(1)
    writeFileSync(entry, `${source}void browser.tabs.create({ url: '${SIGN_OF_EDIT}' })\n`)
    await dev.printed('Built.')

    await expect.poll(() => tabsOf(debugPort, SIGN_OF_EDIT), 'the edited code runs').toHaveLength(1)
    // A tab whose page did not load has the same address, but not the title.
    const newTitles = async () =>
      (await tabsOf(debugPort, POPUP)).filter(({ id }) => id !== before[0].id).map(({ title }) => title)
    await expect.poll(newTitles, "the wallet's tab is opened again").toEqual([expect.stringMatching(/Twofold$/)])
  } finally {
    dev.signal('SIGINT')
    await dev.ended
    rmSync(cwd, { recursive: true, force: true, maxRetries: 5 })
  }
})
