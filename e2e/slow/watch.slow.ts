// Part of `npm run test:release`: the watch mode, on a copy whose source the test may edit.
import { chromium } from '@playwright/test'
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { inProject } from '../../extension/tools/build/paths.ts'
import { freePort, startCommand } from '../support/command.ts'
import { chromiumOptions } from '../support/extension.ts'
import { freshRepository } from '../support/fresh-copy.ts'
import { expect, test } from '../support/test.ts'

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
    writeFileSync(entry, `${source}void browser.storage.session.set({ edit: 'seen' })\n`)
    await dev.printed('Built.')

    const connection = await chromium.connectOverCDP(`http://127.0.0.1:${debugPort}`)
    await expect(async () => {
      const popup = connection
        .contexts()[0]
        .pages()
        .find((page) => page.url().includes('/popup/index.html'))
      expect(await popup.evaluate(() => chrome.storage.session.get('edit'))).toEqual({ edit: 'seen' })
    }).toPass({ timeout: 30_000 })
  } finally {
    dev.signal('SIGINT')
    await dev.ended
    rmSync(cwd, { recursive: true, force: true, maxRetries: 5 })
  }
})
