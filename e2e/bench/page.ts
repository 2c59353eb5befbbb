// Works the benchmark page as a user would. The tests and `npm run bench` share it.
import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { PRESETS, type PresetId } from '../../extension/research/measure/presets.ts'
import { readRun, type Run } from '../../extension/research/run-file.ts'

const FIELDS = {
  warmups: 'Warm-ups',
  runs: 'Runs',
  messageBytes: 'Message size (bytes)',
  seconds: 'Time limit per row (s)',
}

/** `schemes` is for the Custom preset. What is left out keeps the preset's value. */
export type Settings = { schemes?: string[] } & { [Field in keyof typeof FIELDS]?: string | number }

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })

export async function choose(page: Page, preset: PresetId, settings: Settings = {}): Promise<void> {
  await page.getByRole('radio', { name: new RegExp(`^${PRESETS[preset].name}`) }).check()
  if (settings.schemes) await button(page, 'None').click()
  for (const id of settings.schemes ?? []) {
    const box = page.locator(`input[value="${id}"]`)
    if (await box.isHidden()) await page.locator('details', { has: box }).locator('summary').click()
    await box.check()
  }
  for (const [field, label] of Object.entries(FIELDS)) {
    const value = settings[field as keyof typeof FIELDS]
    if (value !== undefined) await page.getByLabel(label, { exact: true }).fill(String(value))
  }
}

/** Presses Run, agrees to a long run, and waits for its end, however long. Throws what the page objects to. */
export async function runToEnd(page: Page, onEstimate?: (sentence: string) => void): Promise<void> {
  await button(page, 'Run').click()
  // Polling is rare, so that it takes no time from the measurement.
  const outcome = async () =>
    (await page.waitForFunction(readOutcome, undefined, { polling: 500, timeout: 0 })).jsonValue() as Promise<string>
  let sentence = await outcome()
  if (sentence.startsWith('This run will take')) {
    onEstimate?.(sentence)
    await button(page, 'Start the run').click()
    sentence = await outcome()
  }
  if (sentence !== 'Finished.') throw new Error(sentence)
}

/** Runs in the page. */
function readOutcome(): string | undefined {
  const notices = document.querySelectorAll('[role=alert], form [role=status] strong, .visually-hidden[role=status]')
  return [...notices].map((notice) => notice.textContent?.trim()).find(Boolean)
}

export async function download(page: Page, format: 'CSV' | 'JSON'): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, `Export ${format}`).click()])
  return readFileSync(await file.path())
}

export async function exportedRun(page: Page): Promise<Run> {
  return readRun(await download(page, 'JSON'))
}
