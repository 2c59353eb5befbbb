import { chromium } from '@playwright/test'
import { execFileSync } from 'node:child_process'
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createPublicClient, http, parseEther } from 'viem'
import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { inProject } from '../extension/tools/build/paths.ts'
import { NO_GETH } from '../extension/tools/testing/geth.ts'
import { freePort, startCommand } from './support/command.ts'
import { chromiumOptions } from './support/extension.ts'
import { openPopup, PASSWORD, PHRASE } from './support/popup.ts'
import { test as base, expect } from './support/test.ts'

/** A copy of the build in a folder of its own, and a way to run `twofold start` there. */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  async demo({}, use) {
    const folder = mkdtempSync(join(tmpdir(), 'twofold demo '))
    for (const path of ['dist/lib', 'dist/chrome', 'package.json']) {
      cpSync(inProject(path), join(folder, path), { recursive: true })
    }
    symlinkSync(inProject('node_modules'), join(folder, 'node_modules'))
    const port = await freePort()
    const started = []
    function start({ browser = '', at = port, args = [], variables = {} } = {}) {
      const program = join(folder, 'browser')
      writeFileSync(program, `#!/bin/sh\n${browser}\n`, { mode: 0o755 })
      const env = { DISPLAY: browser && ':0', WAYLAND_DISPLAY: '', TWOFOLD_CHROMIUM: program, ...variables }
      started.push(
        startCommand([process.execPath, 'dist/lib/cli.js', 'start', '--port', `${at}`, ...args], { cwd: folder, env }),
      )
      return started.at(-1)
    }
    const client = createPublicClient({ transport: http(`http://127.0.0.1:${port}`), cacheTime: 0 })
    await use({ folder, port, start, client })
    for (const command of started) command.signal('SIGKILL')
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  },
})

async function pressCtrlC(command) {
  command.signal('SIGINT')
  expect(await command.ended).toMatchObject({ code: 0, stderr: '' })
  await expect.poll(() => command.signal(0), 'no process is left').toBe(false)
}

/** Signals the programs that the command runs, but not the command, and waits until it has seen them end. */
async function endChildren(command, signal) {
  const children = execFileSync('pgrep', ['-P', `${command.pid}`], { encoding: 'utf8' })
    .match(/\d+/g)
    .map(Number)
  for (const pid of children) process.kill(pid, signal)
  for (const pid of children) {
    await expect(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH')).toPass({ intervals: [20] })
  }
}

test('start opens the wallet, keeps its profile, and runs a rebuilt extension', async ({ demo }) => {
  const { executablePath, args } = chromiumOptions({ port: demo.port })
  const debugPort = await freePort()
  const flags = [...args, '--headless', '--no-sandbox', `--remote-debugging-port=${debugPort}`]
  const browser = `exec ${[executablePath, ...flags].map((word) => `'${word}'`).join(' ')} "$@"`
  const background = join(demo.folder, 'dist/chrome/background.js')
  const original = readFileSync(background)

  for (const build of ['first', 'second']) {
    writeFileSync(background, original)
    appendFileSync(background, `\n;chrome.storage.session.set({ build: '${build}' })`)
    const command = demo.start({ browser })
    await command.printed('Ready.')
    let connection
    // Playwright can hang if a tab closes while it attaches, and start has just closed one.
    await expect(async () => {
      connection = await chromium.connectOverCDP(`http://127.0.0.1:${debugPort}`, { timeout: 15_000 })
    }).toPass()
    const popup = () =>
      connection
        .contexts()[0]
        .pages()
        .find((page) => page.url().includes('/popup/index.html'))
    await expect.poll(popup).toBeDefined()
    await expect(popup().getByRole('button').first()).toBeVisible()

    await expect.poll(() => popup().evaluate(() => chrome.storage.session.get('build'))).toEqual({ build })
    const kept = await popup().evaluate(() => chrome.storage.local.get('visited'))
    expect(kept).toEqual(build === 'first' ? {} : { visited: true })
    await popup().evaluate(() => chrome.storage.local.set({ visited: true }))
    await pressCtrlC(command)
  }
})

test('start keeps the chain, with its genesis, receipts and logs, over restarts', async ({ demo }) => {
  test.skip(process.platform === 'darwin', 'macOS always has a display')
  const { client } = demo
  let command = demo.start()
  const output = await command.printed('Ready.')
  expect(output).toMatch(/There is no display\.[^]*Load unpacked[^]*dist\/chrome/)
  expect(await client.getCode({ address: /Factory: (0x\w+)/.exec(output)[1] })).toMatch(/^0x../)

  const [from] = await client.request({ method: 'eth_accounts' })
  const send = (fields) => client.request({ method: 'eth_sendTransaction', params: [{ from, ...fields }] })
  await expect(send({ to: from, gas: '0x1000001' }), 'the gas cap is on').rejects.toThrow(/gas/i)
  const EMIT_A_LOG = '0x60006000a0'
  const hash = await send({ data: EMIT_A_LOG })
  await client.waitForTransactionReceipt({ hash, pollingInterval: 50 })
  const read = async () => ({
    genesis: (await client.getBlock({ blockNumber: 0n })).hash,
    height: await client.getBlockNumber(),
    receipt: await client.getTransactionReceipt({ hash }),
    logs: await client.getLogs({ fromBlock: 0n }),
  })
  const before = await read()
  expect(before.logs).toContainEqual(before.receipt.logs[0])

  for (let restart = 0; restart < 2; restart++) {
    await pressCtrlC(command)
    command = demo.start()
    await command.printed('Ready.')
    expect(await read()).toEqual(before)
  }
  await pressCtrlC(command)
})

test("start runs Amsterdam's rules as the wallet's Local network, and keeps them when killed", async ({
  demo,
  launch,
}) => {
  test.skip(Boolean(NO_GETH), NO_GETH)
  const { client } = demo
  const args = ['--chain', 'amsterdam', '--no-browser']
  let command = demo.start({ args })
  await command.printed('Ready.')

  const extension = await launch({ node: demo })
  await extension.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: DEFAULT_CHOICE })
  await extension.ask('networks.select', { chainId: 31337 })
  const { selectedId: accountId } = await extension.ask('wallet.state')
  const { feeAddress, contracts } = await extension.ask('accounts.overview', { accountId })
  expect(contracts).toBe('ready')
  await (await openPopup(extension, 'feeAddress')).press('Get test ETH')
  await expect.poll(() => client.getBalance({ address: feeAddress })).toBe(parseEther('100'))

  const read = async () => ({ head: await client.getBlock(), logs: await client.getLogs({ fromBlock: 0n }) })
  const before = await read()
  expect(before.logs, 'only Amsterdam logs a transfer of ETH').toMatchObject([{ address: `0x${'f'.repeat(39)}e` }])
  command.signal('SIGKILL')
  await command.ended
  command = demo.start({ args })
  await command.printed('Ready.')
  expect(await read()).toEqual(before)
  await pressCtrlC(command)
})

test('start stops in order when Ctrl-C reaches the chain first, and reports a chain that dies', async ({ demo }) => {
  let command = demo.start({ args: ['--no-browser'] })
  await command.printed('Ready.')
  await endChildren(command, 'SIGINT')
  await pressCtrlC(command)

  command = demo.start({ args: ['--no-browser'] })
  await command.printed('Ready.')
  await endChildren(command, 'SIGKILL')
  expect(await command.ended).toMatchObject({ code: 70, stderr: expect.stringContaining('stopped by itself') })
})

test("start says that Amsterdam's rules need Go", async ({ demo }) => {
  const variables = { PATH: '', XDG_CACHE_HOME: demo.folder }
  const { code, stderr } = await demo.start({ args: ['--chain', 'amsterdam'], variables }).ended
  expect([code, stderr]).toEqual([70, expect.stringMatching(/needs Go 1\.\d+ or later/)])
})

test('start keeps the chain running when the browser is Google Chrome', async ({ demo }) => {
  const command = demo.start({ browser: 'echo Google Chrome 150.0.0.0' })
  expect(await command.printed('Ready.')).toMatch(/Google Chrome does not[^]*Load unpacked/)
  expect(await demo.client.getChainId()).toBe(31337)
  // A supervisor signals the command alone, not its group.
  process.kill(command.pid, 'SIGTERM')
  expect((await command.ended).code).toBe(0)
  expect(command.signal(0)).toBe(false)
})

test('start says when its port is taken, and sends nothing there', async ({ demo, node }) => {
  const { code, stderr } = await demo.start({ at: node.port }).ended
  expect(stderr).toContain(`Port ${node.port} is taken`)
  expect(code).toBe(70)
  expect(node.requests).toEqual([])
})
