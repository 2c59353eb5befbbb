// The toolbar's popup closes when the user goes to copy an address. The form that was open then comes back.
import browser from 'webextension-polyfill'
import type { ScreenName } from './screens.ts'

const KEY = 'popup.unfinished'
const LIFETIME = 10 * 60_000
const HANDED_KEY = 'popup.handedOver'

/** Never a review: one that was confirmed just as the popup closed must not invite a second payment. */
const KEPT: readonly ScreenName[] = ['addFunds', 'send', 'sendNft', 'payMany']

/** What was typed on one screen, by the part of the screen that holds it. */
export type Drafts = Record<string, object>

export interface Unfinished {
  name: ScreenName
  drafts: Drafts
}

/** A form of another format is not brought back. A schema would put zod into the popup's first chunk. */
const FORMAT = 2

type Stored = Unfinished & { format: number; until: number }

function stored(form: Unfinished): Stored {
  return { ...form, format: FORMAT, until: Date.now() + LIFETIME }
}

/** Keeps this form in `storage.session`, which never reaches the disk. Any other screen drops what was kept. */
export async function keepUnfinished(form: Unfinished | undefined): Promise<void> {
  const { session } = browser.storage
  const kept = form && KEPT.includes(form.name) && stored(form)
  // The form works without this.
  await (kept ? session.set({ [KEY]: kept }) : session.remove(KEY)).catch(() => {})
}

async function read(key: string): Promise<Unfinished | undefined> {
  const kept = (await browser.storage.session.get(key))[key] as Stored | undefined
  return kept?.format === FORMAT && kept.until > Date.now() ? kept : undefined
}

export const unfinished = (): Promise<Unfinished | undefined> => read(KEY)

/** Leaves a form for the tab that is about to open. */
export function handOver(form: Unfinished): Promise<void> {
  return browser.storage.session.set({ [HANDED_KEY]: stored(form) })
}

/** What the popup left for this screen. Only one tab gets it. */
export async function takeOver(name: ScreenName): Promise<Drafts | undefined> {
  const form = await read(HANDED_KEY)
  if (form?.name !== name) return undefined
  await browser.storage.session.remove(HANDED_KEY)
  return form.drafts
}
