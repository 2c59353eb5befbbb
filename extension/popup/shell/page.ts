import browser from 'webextension-polyfill'
import { ask } from '../../ui/background.ts'
import { keepUnfinished } from './unfinished.ts'

const TOUCH_INTERVAL = 5000

/** Whether this is the toolbar's popup, which closes as soon as it loses the focus, even to a file dialog. */
export const inPopup = browser.extension.getViews({ type: 'popup' }).includes(window)

/** Opens a page of the extension, given by its path from the extension's root. */
export async function openTab(path: string): Promise<void> {
  if (inPopup) await keepUnfinished(undefined)
  await browser.tabs.create({ url: browser.runtime.getURL(path) })
  if (inPopup) window.close()
}

/** Moves the auto-lock deadline when the user presses, types or scrolls, and at no other time. */
export function reportActivity(): void {
  let last = -Infinity
  const touch = (event: Event): void => {
    if (!event.isTrusted || performance.now() - last < TOUCH_INTERVAL) return
    last = performance.now()
    // A locked wallet has no deadline to move.
    ask('wallet.touch').catch(() => {})
  }
  for (const type of ['pointerdown', 'keydown', 'wheel'])
    addEventListener(type, touch, { capture: true, passive: true })
}
