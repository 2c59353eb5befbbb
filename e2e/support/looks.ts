import AxeBuilder from '@axe-core/playwright'
import { expect, test, type Page } from '@playwright/test'

/** With TWOFOLD_SCREENSHOTS set to a folder, it leaves a picture there that also shows what has to be scrolled to. */
async function photographWhole(page: Page, name: string) {
  const folder = process.env.TWOFOLD_SCREENSHOTS
  if (!folder) return
  const size = page.viewportSize()!
  const hidden = await page.locator('main').evaluate((main) => main.scrollHeight - main.clientHeight)
  await page.setViewportSize({ ...size, height: size.height + hidden })
  await page.screenshot({ path: `${folder}/${name}.png` })
  await page.setViewportSize(size)
}

/** In light and dark: axe finds nothing, nothing is wider than the window, and a picture is kept. */
export async function looksRight(page: Page, name: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    // The legacy mode differs only for frames, and opens no further page.
    const axe = new AxeBuilder({ page }).setLegacyMode()
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze()
    expect(violations, `${name}, ${colorScheme}`).toEqual([])
    await page.screenshot({ path: test.info().outputPath(`${name}-${colorScheme}.png`) })
  }
  expect(await page.locator('main').evaluate((main) => main.scrollWidth <= main.clientWidth)).toBe(true)
  await photographWhole(page, name)
}
