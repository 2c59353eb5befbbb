// `npm run test:release`: the zips and the npm package, as others receive them. It installs from the npm registry.
import { unzipSync } from 'fflate'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { inProject } from '../../extension/tools/build/paths.ts'
import project from '../../package.json' with { type: 'json' }
import { freePort, mustRun, runCommand, startCommand } from '../support/command.ts'
import { runExamples } from '../support/examples.ts'
import { freshRepository } from '../support/fresh-copy.ts'
import { serveFolder } from '../support/static-server.ts'
import { expect, test } from '../support/test.ts'

const WEB_EXT = 'web-ext@10.9.0'
const BROWSERS = ['chrome', 'firefox']

const zipIn = (root, browser) => join(root, `dist/twofold-${browser}-${project.version}.zip`)
const tool = (path) => [process.execPath, inProject('node_modules', path)]
let scratch

test.beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), 'twofold-release-'))
  await mustRun(['npm', 'run', 'package'], { cwd: inProject() })
})
test.afterAll(() => rmSync(scratch, { recursive: true, force: true }))

test('a fresh copy in another folder and time zone starts with no warning, and packages to the same bytes', async () => {
  const cwd = await freshRepository(join(scratch, 'second build'))
  const env = { TZ: 'Pacific/Auckland' }
  const demo = startCommand(['npm', 'start', '--', '--no-browser', '--port', `${await freePort()}`], { cwd, env })
  try {
    await demo.printed('Ready.', test.info().timeout)
  } finally {
    demo.signal('SIGINT')
  }
  const { stdout, stderr } = await demo.ended
  expect(stdout + stderr).not.toMatch(/warn|EBADENGINE|\[\w+_\w+\]/i)
  const types = /'(.*)\.js'/.exec(readFileSync(join(cwd, 'dist/lib/index.d.ts'), 'utf8'))[1]
  expect(existsSync(join(cwd, 'dist/lib', `${types}.d.ts`))).toBe(true)

  await mustRun(['npm', 'run', 'package'], { cwd, env })
  for (const browser of BROWSERS) {
    expect(readFileSync(zipIn(cwd, browser)).equals(readFileSync(zipIn(inProject(), browser))), browser).toBe(true)
  }
})

test('the zips ask for few permissions and carry the licences of what they hold', () => {
  for (const browser of BROWSERS) {
    const files = unzipSync(readFileSync(zipIn(inProject(), browser)))
    const text = (name) => Buffer.from(files[name]).toString()
    const manifest = JSON.parse(text('manifest.json'))
    expect(manifest.permissions).toEqual(['storage', 'alarms'])
    expect(manifest).not.toHaveProperty('key')
    const named = [manifest.action.default_popup, ...Object.values(manifest.icons), 'background.js', 'LICENSE.txt']
    expect(Object.keys(files)).toEqual(expect.arrayContaining(named))
    expect(text('background.js')).not.toMatch(/dev-build|\{\}\.url/)
    const licences = text('THIRD-PARTY-LICENSES.txt')
    for (const name of [
      'viem',
      'svelte',
      'webextension-polyfill',
      'hash-wasm',
      '@oqs/liboqs-js',
      'liboqs',
      'libsecp256k1',
    ]) {
      expect(licences).toMatch(new RegExp(`^\\W*${name}\\b`, 'm'))
    }
    expect(licences).not.toMatch(/^(vitest|eslint|@playwright\/test) /m)
  }
})

test('web-ext lint finds no error in the Firefox zip', async () => {
  const source = join(scratch, 'firefox')
  for (const [file, content] of Object.entries(unzipSync(readFileSync(zipIn(inProject(), 'firefox'))))) {
    mkdirSync(join(source, file, '..'), { recursive: true })
    writeFileSync(join(source, file), content)
  }
  const lint = ['npm', 'exec', '--yes', '--', WEB_EXT, 'lint', '--output', 'json', '--source-dir', source]
  const { stdout, stderr } = await runCommand(lint, { cwd: scratch, env: { NO_UPDATE_NOTIFIER: '1' } })
  expect(stdout, stderr).toMatch(/^\{/)
  const { errors, warnings } = JSON.parse(stdout)
  for (const { code, file } of warnings) console.log(`web-ext warns of ${code} in ${file}`)
  expect(errors).toEqual([])
})

const SOURCES = {
  async 'npm pack'() {
    await mustRun(['npm', 'pack', '--pack-destination', scratch], { cwd: inProject() })
    return join(scratch, `twofold-${project.version}.tgz`)
  },
  'a git URL': async () => `git+${pathToFileURL(await freshRepository(join(scratch, 'repository')))}`,
}

for (const [name, source] of Object.entries(SOURCES)) {
  test(`the package works when installed from ${name}`, async ({ page }) => {
    const cwd = mkdtempSync(join(scratch, 'user-'))
    writeFileSync(join(cwd, 'package.json'), '{ "type": "module", "private": true }')
    await mustRun(['npm', 'install', '--no-audit', '--no-fund', await source()], { cwd })
    for (const unwanted of ['@foundry-rs', '@scure/btc-signer', 'd3-random', '@oqs']) {
      expect(existsSync(join(cwd, 'node_modules', unwanted)), unwanted).toBe(false)
    }
    const twofold = join(cwd, 'node_modules/.bin/twofold')
    expect(await mustRun([twofold, '--version'], { cwd })).toBe(`${project.version}\n`)

    cpSync(inProject('e2e/slow/consumer'), cwd, { recursive: true })
    await mustRun([...tool('typescript/bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2023', 'pay.ts'], {
      cwd,
    })
    await mustRun([process.execPath, 'lab.js'], { cwd })

    const port = await freePort()
    const url = `http://127.0.0.1:${port}`
    const start = [twofold, 'start', '--no-browser', '--port', `${port}`]
    const env = { XDG_CACHE_HOME: join(cwd, 'cache') }
    const offline = { ...env, npm_config_offline: 'true', npm_config_cache: join(cwd, 'npm-cache') }
    expect(await runCommand(start, { cwd, env: offline })).toMatchObject({
      code: 70,
      stderr: expect.stringContaining('npm install --save-dev @foundry-rs/anvil@'),
    })
    const demo = startCommand(start, { cwd, env })
    try {
      const folder = /(\S+dist\/chrome)$/m.exec(await demo.printed('Ready.'))[1]
      expect(existsSync(join(folder, 'manifest.json'))).toBe(true)
      expect(await mustRun([twofold, 'deploy', '--rpc', url], { cwd })).toContain('already had')
      const script = `import { pay } from './pay.js'; process.stdout.write(await pay('${url}'))`
      const hash = await mustRun([process.execPath, '--input-type=module', '--eval', script], { cwd })
      expect(await mustRun([twofold, 'verify', hash, '--rpc', url], { cwd })).toMatch(/^VALID/)
      if (name === 'npm pack') await runExamples(join(cwd, 'node_modules/twofold'), url, cwd)
      const resolved = (path) => createRequire(join(cwd, 'user.js')).resolve(`twofold/${path}`)
      expect(readFileSync(resolved('contracts/adapter/src/MlDsaAdapter.sol'), 'utf8')).toContain(
        'contract MlDsaAdapter',
      )
      expect(JSON.parse(readFileSync(resolved('abi/erc7913Verifier.json'), 'utf8'))).toMatchObject([{ name: 'verify' }])

      // The same package in a user's own bundle, which must find the WASM files by itself.
      await mustRun([...tool('vite/bin/vite.js'), 'build', '--base', './'], { cwd })
      const site = await serveFolder(join(cwd, 'dist'))
      try {
        await page.goto(`${site.url}?${new URLSearchParams({ url, hash })}`)
        await expect(page.locator('body')).toHaveText('valid')
      } finally {
        site.stop()
      }
    } finally {
      demo.signal('SIGINT')
      await demo.ended
    }
  })
}
