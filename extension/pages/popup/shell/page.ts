import browser from 'webextension-polyfill'
import { openTab as openInTab } from '../../ui/tabs.ts'
import { keepUnfinished } from './unfinished.ts'

/** Whether this is the toolbar's popup, which closes as soon as it loses the focus, even to a file dialog. */
export const inPopup = browser.extension.getViews({ type: 'popup' }).includes(window)

/** Opens a page of the extension in a tab. The toolbar's popup gives way to it. */
export async function openTab(path: string): Promise<void> {
  if (inPopup) await keepUnfinished(undefined)
  await openInTab(path)
  if (inPopup) window.close()
}
