import { schnorr } from '@noble/curves/secp256k1.js'
import { button, card, expectAccessible, field, rows, vary } from './lab/page.ts'
import { extensionFolder } from './support/extension.ts'
import { serveFolder } from './support/static-server.ts'
import { expect, test } from './support/test.ts'

// These run from a plain web server in a browser without the extension, as the static site does.
let site: Awaited<ReturnType<typeof serveFolder>>
test.beforeAll(async () => void (site = await serveFolder(extensionFolder)))
test.afterAll(() => site.stop())

test('n signers make one 64-byte signature, set against n separate ones', async ({ page }) => {
  await page.goto(`${site.url}lab/#musig`)
  const [comparison, session] = [card(page, 'One signature against n'), card(page, 'Watch one session')]
  await vary(comparison, { 'Numbers of signers': '2, 8', 'Runs per point': 2 })
  await button(comparison, 'Compare').click()
  await expect(rows(comparison, 'Sizes and median times')).toHaveText([/^2\s*64\s*128\s/, /^8\s*64\s*512\s/])
  await expect(comparison.getByRole('img', { name: /^(Size|Verification time)\./ })).toHaveCount(2)

  await field(session, 'Text to sign').fill('a loan')
  await page.keyboard.press('Enter')
  await expect(session).toContainText('3 signers made one signature of 64 bytes')
  await field(session, 'Text to sign').fill('rent')
  await expect(session).not.toContainText('made one signature')
  await page.keyboard.press('Enter')
  await expect(session).toContainText('3 signers made one signature of 64 bytes')
  const [key, signature] = (await session.locator('dd code').allInnerTexts()).map((hex) =>
    Buffer.from(hex.trim(), 'hex'),
  )
  expect(schnorr.verify(signature, Buffer.from('rent'), key)).toBe(true)
  await expectAccessible(page)
})

test('the curve steps through doubling, addition, key generation and compression', async ({ page }) => {
  await page.goto(`${site.url}lab/#curve`)
  const curve = card(page, 'A curve small enough to see')
  const steps = curve.getByRole('listitem')
  await expect(curve).toContainText(/mod 67: 79 points.*Order 79/s)
  await button(curve, 'Next step').focus()
  for (let step = 2; step <= 5; step++) await page.keyboard.press('Space')
  await expect(steps).toContainText(['(2·22)', '12·32 ≡ 49', '2P = (52, 7)'])
  await expect(curve.getByRole('img')).toHaveAccessibleName(/2P at \(52, 7\)/)
  await expectAccessible(page)

  async function walk(operation: string, ending: string, prepare = async () => {}) {
    await field(curve, 'Operation').selectOption(operation)
    await prepare()
    await expect(steps).toHaveCount(1)
    await button(curve, 'Show all').click()
    await expect(steps.last()).toContainText(ending)
  }
  await walk('Addition', 'P + Q = (62, 63)')
  await walk('Key generation', 'The public key is (2, 45)', () => field(curve, 'Private key').fill('78'))
  await walk('Point compression', 'the odd one: (52, 7)', () => curve.locator('circle', { hasText: '(52, 7)' }).click())

  await vary(curve, { 'Prime modulus p': 91 })
  await expect(curve).toContainText('must be prime, but 91 = 7 · 13')
  await vary(curve, { 'Prime modulus p': 17, 'Coefficient a': 2, 'Coefficient b': 2 })
  await expect(curve).toContainText('y² = x³ + 2x + 2 mod 17: 19 points')
})

test('Q-DS loads its WebAssembly there too, and fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 })
  await page.goto(`${site.url}lab/#qds`)
  await page.getByRole('button', { name: 'Distribute keys and sign' }).click()
  await page.getByRole('button', { name: 'Show all' }).click()
  await expect(page.getByText('Charlie accepts')).toBeVisible()
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
})
