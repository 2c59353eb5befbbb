// Works the lab page as a user would.
import { readFileSync } from 'node:fs'
import AxeBuilder from '@axe-core/playwright'
import { expect, type Locator, type Page } from '@playwright/test'

export const card = (page: Page, title: string) => page.getByRole('region', { name: title })
export const button = (within: Locator, name: string) => within.getByRole('button', { name, exact: true })
export const field = (within: Locator, label: string) => within.getByLabel(label, { exact: true })
export const rows = (within: Locator, caption: string) =>
  within.getByRole('table', { name: caption }).locator('tbody tr')
export const file = (name: string, content: string | Buffer) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
})

/** Unfolds a card's settings and types into them. */
export async function vary(within: Locator, settings: Record<string, string | number>): Promise<void> {
  for (const [label, value] of Object.entries(settings)) {
    if (await field(within, label).isHidden()) await within.getByText('Vary the settings').click()
    await field(within, label).fill(String(value))
  }
}

export async function saved(within: Locator, name: string): Promise<string> {
  const [download] = await Promise.all([within.page().waitForEvent('download'), button(within, name).click()])
  return readFileSync(await download.path(), 'utf8')
}

/** Only contrast differs in the dark. */
export async function expectAccessible(page: Page): Promise<void> {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])
  await page.emulateMedia({ colorScheme: 'dark' })
  expect((await new AxeBuilder({ page }).withRules('color-contrast').analyze()).violations).toEqual([])
  await page.emulateMedia({ colorScheme: 'light' })
}
