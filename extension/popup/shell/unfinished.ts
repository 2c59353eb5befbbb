// The toolbar's popup closes when the user goes to copy an address. The form that was open then comes back.
import browser from 'webextension-polyfill'
import type { ScreenName } from './screens.ts'

const KEY = 'popup.unfinished'
const LIFETIME = 10 * 60_000

/** Never a review: one that was confirmed just as the popup closed must not invite a second payment. */
const KEPT: readonly ScreenName[] = ['send', 'sendNft', 'payMany']

export interface Unfinished {
  name: ScreenName
  draft: object
}

/** Keeps this form in `storage.session`, which never reaches the disk. Any other screen drops what was kept. */
export async function keepUnfinished(form: Unfinished | undefined): Promise<void> {
  const { session } = browser.storage
  const kept = form && KEPT.includes(form.name) && { ...form, until: Date.now() + LIFETIME }
  // The form works without this.
  await (kept ? session.set({ [KEY]: kept }) : session.remove(KEY)).catch(() => {})
}

export async function unfinished(): Promise<Unfinished | undefined> {
  const kept = (await browser.storage.session.get(KEY))[KEY] as (Unfinished & { until: number }) | undefined
  return kept && kept.until > Date.now() ? kept : undefined
}
