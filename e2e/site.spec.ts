import { inProject } from '../extension/tools/build/paths.ts'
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
