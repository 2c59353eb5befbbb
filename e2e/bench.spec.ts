import AxeBuilder from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import Papa from 'papaparse'
import { PRESETS } from '../extension/research/measure/presets.ts'
import { button, choose, download, exportedRun, runToEnd } from './bench/page.ts'
import { expect, test } from './support/test.ts'

const table = (page: Page, name = 'Results') => page.getByRole('table', { name, exact: true })
const rows = (page: Page, name?: string) => table(page, name).locator('tbody tr')
const row = (page: Page, start: string) =>
  rows(page).filter({ hasText: new RegExp(`^${start.replace('+', '\\+')}\\s`) })

async function expectAccessible(page: Page) {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])
  }
}

test('Quick gives a table that sorts by keyboard, charts, and exports that name the machine', async ({ extension }) => {
  const page = await extension.open('bench')
  await choose(page, 'quick', { warmups: 1, runs: 10 })
  await runToEnd(page)
  await expect(rows(page)).toHaveCount(PRESETS.quick.plan.schemes.length)
  await expect(row(page, 'Falcon-512')).toContainText(/liboqs 0\.13.*paper 7\.916/s)
  await expect(page.getByText('from other hardware')).toBeVisible()

  const header = table(page).getByRole('columnheader', { name: 'Signature (B)' })
  await header.getByRole('button').press('Enter')
  await expect(rows(page).first()).toContainText('ECDSA secp256k1')
  await page.keyboard.press('Space')
  await expect(header).toHaveAttribute('aria-sort', 'descending')
  await expect(rows(page).first()).toContainText('ML-DSA-87')

  const canvas = page.getByRole('img', { name: /^Signature size against verification time/ }).locator('canvas')
  const pixels = () => canvas.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL())
  const light = await pixels()
  await page.getByText('Figures of this chart').last().click()
  await expect(rows(page, 'Signature size against verification time')).toHaveCount(PRESETS.quick.plan.schemes.length)
  await expectAccessible(page)
  await expect.poll(pixels, { message: 'the chart is drawn anew in the dark' }).not.toBe(light)

  await page.getByLabel('This machine').fill('=1+1, "mine"')
  const run = await exportedRun(page)
  expect(run).toMatchObject({ complete: true, environment: { machine: '=1+1, "mine"', crossOriginIsolated: true } })
  expect(run.environment.browser).toMatch(/^\w.* \d+\./)
  const { data } = Papa.parse((await download(page, 'CSV')).toString(), { header: true, skipEmptyLines: true })
  expect(data.map(({ id }) => id)).toEqual(PRESETS.quick.plan.schemes)
  expect(data[0]).toMatchObject({
    machine: `'=1+1, "mine"`,
    browser: run.environment.browser,
    published_sign_mean_ms: '0.096',
  })
  expect(Number(data[0].verify_median_ms)).toBeCloseTo(run.rows[0].verify.median, 6)

  await page.reload()
  expect(await exportedRun(page)).toEqual(run)
  expect(extension.errors).toEqual([])
})

test('each paper’s preset has its counts, its rows and its published figures', async ({ extension }) => {
  const page = await extension.open('bench')
  async function reproduce(preset, counts: { warmups: string; runs: string; rows: number }) {
    await choose(page, preset)
    await expect(page.getByLabel('Warm-ups')).toHaveValue(counts.warmups)
    await expect(page.getByLabel('Runs', { exact: true })).toHaveValue(counts.runs)
    await choose(page, preset, { warmups: 0, runs: 2, seconds: 1 })
    await runToEnd(page)
    await expect(rows(page)).toHaveCount(counts.rows)
    await expect(table(page)).not.toContainText('Failed')
  }

  await reproduce('paper-000', { warmups: '3', runs: '50', rows: 23 })
  await expect(
    row(page, 'Hybrid + ML-DSA-65')
      .getByRole('cell')
      .filter({ hasText: /\d,\d{3}/ }),
  ).toHaveText([
    /3,420\s+paper 3,420/,
    /2,063/,
    /7[78],\d{3}\s+paper 78,448/,
    /15[3-5],\d{3}/,
    /[\d,]{6,}\s+Enforced [\d,]{7,}/,
  ])

  await reproduce('paper-001', { warmups: '20', runs: '1000', rows: 3 })
  await expect(row(page, 'BIP-340')).toContainText(/@noble\/curves.*paper 1\.8/s)

  await reproduce('paper-002', { warmups: '1000', runs: '10000', rows: 16 })
  await expect(row(page, 'P-521')).toContainText('paper 0.519 ± 0.015')
  await page.getByLabel('Published figures').selectOption({ label: 'Schemitt et al.: Raspberry Pi 3, Cortex-A53' })
  await expect(row(page, 'P-521')).toContainText('paper 5.921 ± 0.105')
  expect(extension.errors).toEqual([])
})

test('a long run is estimated first, and Cancel ends its Worker and keeps the finished rows', async ({ extension }) => {
  const page = await extension.open('bench')
  await choose(page, 'custom', { schemes: [], runs: 'many' })
  await button(page, 'Run').click()
  await expect(page.getByRole('alert')).toHaveText('The number of runs must be a whole number, not “many”.')
  await choose(page, 'custom', { runs: '1,000' })
  await button(page, 'Run').click()
  await expect(page.getByRole('alert')).toHaveText('Choose at least one scheme.')

  // The second row needs many minutes, in calls of about a second each.
  await choose(page, 'custom', { schemes: ['ML-DSA-44', 'SPHINCS+-SHA2-128s-simple'] })
  await button(page, 'Run').click()
  await expect(page.getByText(/^This run will take about \d+ (min|h)/)).toBeVisible()
  await expect(table(page)).toBeHidden()
  await button(page, 'Start the run').click()
  await expect(page.getByText('Measuring SPHINCS+-SHA2-128s-simple')).toBeVisible()
  await expect(rows(page)).toHaveCount(1)
  await expect(page.getByRole('progressbar')).toBeVisible()

  await button(page, 'Cancel').click()
  await expect(page.getByText('This run stopped after 1 of 2 rows.')).toBeVisible()
  await expect(button(page, 'Run')).toBeFocused()
  await expect.poll(() => page.workers().length).toBe(0)
  expect(await exportedRun(page)).toMatchObject({ complete: false, rows: [{ id: 'ML-DSA-44', status: 'ok' }] })
  await expectAccessible(page)

  await choose(page, 'custom', { schemes: ['Ed25519@webcrypto'], runs: 5, messageBytes: 100_000 })
  await runToEnd(page)
  await expect(rows(page)).toHaveText([/Ed25519\s+WebCrypto/])
  expect(extension.errors).toEqual([])
})

test('runs are kept across tabs and compared, with WebCrypto as a peer, and fit a phone', async ({ extension }) => {
  const [page, other] = [await extension.open('bench'), await extension.open('bench')]
  const settings = { schemes: ['ML-DSA-65', 'ML-DSA-65@webcrypto'], warmups: 0, runs: 5 }
  for (const tab of [other, page]) {
    await tab.bringToFront()
    await choose(tab, 'custom', { ...settings, seconds: tab === page ? 0 : 0.5 })
    await runToEnd(tab)
  }
  await page.reload()
  await expect(rows(page)).toHaveText([/Twofold/, /WebCrypto/])
  await expect(page.getByLabel('Show', { exact: true }).locator('option')).toHaveCount(2)
  await page.getByLabel('Compare with').selectOption({ index: 1 })
  await expect(table(page, 'This run beside the other')).toContainText(/ML-DSA-65.*×/s)
  await expectAccessible(page)

  await page.setViewportSize({ width: 375, height: 700 })
  const overhang = (tables: Element[]) => tables.filter((it) => it.getBoundingClientRect().right > 375).length
  expect(await page.getByRole('table').evaluateAll(overhang)).toBe(0)
  expect(extension.errors).toEqual([])
})
