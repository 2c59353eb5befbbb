import { readFileSync } from 'node:fs'
import { inProject } from '../extension/tools/build/paths.ts'
import { startProxy } from '../extension/tools/testing/proxy.ts'
import { schemes } from '../wasm/schemes.ts'
import { choose, exportedRun, runToEnd } from './bench/page.ts'
import { payWithLibrary } from './support/payment.ts'
import { popupOf } from './support/popup.ts'
import { serveFolder } from './support/static-server.ts'
import { expect, test } from './support/test.ts'

test('the static site verifies, measures and opens the lab under its own CSP, with no extension', async ({
  page,
  anvil,
  node,
}) => {
  const { hash } = await payWithLibrary(anvil)
  const site = await serveFolder(inProject('dist/site'))
  const problems = []
  const origins = new Set()
  page.on('pageerror', (error) => problems.push(error.message))
  page.on('console', (line) => line.type() === 'error' && problems.push(line.text()))
  page.on('request', (request) => origins.add(new URL(request.url()).origin))
  try {
    await page.goto(site.url)
    const verifier = popupOf(page)
    await verifier.fill({ 'Transaction hash': hash, 'Node URL': node.url })
    await verifier.press('Verify$')
    await verifier.seesValid()

    await page.goto(`${site.url}bench/`)
    await choose(page, 'custom', { schemes: ['ML-DSA-44'], runs: 5 })
    await runToEnd(page)
    expect((await exportedRun(page)).rows).toMatchObject([{ status: 'ok' }])

    await page.goto(`${site.url}lab/`)
    await expect(page.getByRole('heading', { level: 1 })).toContainText(/lab/i)
    await expect(page.locator('meta[http-equiv=Content-Security-Policy]')).toHaveAttribute(
      'content',
      /default-src 'none'/,
    )
  } finally {
    site.stop()
  }
  expect(problems).toEqual([])
  expect([...origins]).toEqual([site.url, node.url].map((url) => new URL(url).origin))
})

test("the static site's verifier names CORS, and once loaded checks files of every scheme offline", async ({
  page,
  context,
  anvil,
}) => {
  const fixture = (name: string) => readFileSync(inProject('extension/tools/testing/fixtures', name), 'utf8')
  const [site, closed] = [await serveFolder(inProject('dist/site')), await startProxy(anvil.url, { cors: false })]
  const verifier = popupOf(page)
  const result = page.getByRole('region', { name: 'Result' })
  try {
    await page.goto(`${site.url}verifier/`)
    await verifier.fill({ 'Transaction hash': `0x${'11'.repeat(32)}`, 'Node URL': closed.url })
    await verifier.press('Verify$')
    await expect(result).toContainText(`must allow the origin ${new URL(site.url).origin} (CORS)`)
    await expect(result).not.toContainText('Networks')
    await verifier.press('Open an evidence file')
    await expect(page.getByText('You can go offline.')).toBeVisible()
  } finally {
    site.stop()
    await closed.stop()
  }
  await context.setOffline(true)

  for (const name of ['v1/evidence.json', 'v2/evidence.json', 'v2/evidence-token.json']) {
    await verifier.upload('Evidence file', fixture(name))
    await expect(result).toContainText('Signatures valid, chain not checked')
  }
  await expect(result).toContainText('0.00000000000000125 COIN')
  await expect(result).toContainText('Symbol and decimals not checked')

  // Under another scheme's name the signature is false, which only that scheme's code can tell.
  for (const { name } of schemes.filter(({ family }) => family !== 'ECDSA')) {
    await verifier.upload('Evidence file', fixture('v1/evidence.json').replace('ML-DSA-65', name))
    await expect(page.locator('[data-check=postQuantum]')).toContainText(new RegExp(`key (made|did not make) it`))
    await expect(page.locator('[data-check=postQuantum]')).toContainText(name)
  }
})
