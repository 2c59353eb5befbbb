import { once } from 'node:events'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { extname, join } from 'node:path'
import { readRun } from '../extension/research/run-file.ts'
import { inProject } from '../extension/tools/build/paths.ts'
import { choose, exportedRun, runToEnd } from './bench/page.ts'
import { runCommand } from './support/command.ts'
import { extensionFolder } from './support/extension.ts'
import { expect, test } from './support/test.ts'

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' }

test('the page works from a plain web server, and a module that is missing fails its row alone', async ({ page }) => {
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, 'http://localhost').pathname
    const body = path.includes('liboqs-mayo') ? null : await readFile(join(extensionFolder, path)).catch(() => null)
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'application/wasm' }).end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/bench/index.html#custom`)
    await expect(page.getByRole('radio', { name: /^Custom/ })).toBeChecked()
    await choose(page, 'custom', { schemes: ['ML-DSA-44', 'MAYO-1', 'Dilithium2'], runs: 20 })
    await runToEnd(page)
    await expect(page.getByRole('row', { name: /^MAYO-1/ })).toContainText('Failed.')
    await expect(page.getByText('This page has a coarse clock')).toBeVisible()
    const { environment, rows } = await exportedRun(page)
    expect(environment.crossOriginIsolated).toBe(false)
    expect(rows.map(({ status }) => status)).toEqual(['ok', 'failed', 'ok'])
  } finally {
    server.close().closeAllConnections()
  }
})

/** The text of every script that a page can load, at once or later. */
function reachableCode(page: string): string {
  const scripts = readdirSync(join(extensionFolder, 'assets')).filter((name) => name.endsWith('.js'))
  const files = new Set([join(page, 'index.html')])
  let code = ''
  for (const file of files) {
    const text = readFileSync(join(extensionFolder, file), 'utf8')
    for (const script of scripts) if (text.includes(script)) files.add(join('assets', script))
    code += text
  }
  return code
}

test('the popup can load none of the benchmark’s code', () => {
  const marks = {
    'the page': 'twofold-benchmark',
    'the catalogue': 'brainpoolP512r1',
    'the Worker': 'There is no job named',
    'chart.js': 'afterDatasetsDraw',
    'the peer': '_OQS_SIG_keypair',
  }
  const found = (page: string) => Object.keys(marks).filter((part) => reachableCode(page).includes(marks[part]))
  expect(found('bench')).toEqual(Object.keys(marks))
  expect(found('popup')).toEqual([])
})

test('npm run bench prints each ratio against its target, and the peak memory', async () => {
  const out = mkdtempSync(join(tmpdir(), 'twofold-bench-'))
  const bench = (...args: string[]) =>
    runCommand(['npm', 'run', '--silent', 'bench', '--', ...args], {
      cwd: inProject(),
      env: { TWOFOLD_EXTENSION: extensionFolder },
    })
  try {
    const { code, stdout, stderr } = await bench('--warmups', '1', '--runs', '5', '--out', out)
    expect(code, stderr).toBe(0)
    expect(stdout.match(/^\| ML-DSA-\d\d .* \d+\.\d\d× \([\d.]+× (met|missed)\)/gm)).toHaveLength(18)
    expect(stdout.match(/the check adds/g)).toHaveLength(3)
    expect(stdout).toMatch(/Peak memory: \d+ MB/)
    const { rows } = readRun(readFileSync(join(out, 'engines.json')))
    expect(rows).toHaveLength(24)
    expect(rows.filter(({ id }) => id.endsWith('@webcrypto'))).toHaveLength(3)

    expect(await bench('--schemes', 'ML-DSA-66')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no scheme named “ML-DSA-66”'),
    })
  } finally {
    rmSync(out, { recursive: true })
  }
})
