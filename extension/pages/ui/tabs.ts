import browser from 'webextension-polyfill'

/** Opens a page of the extension, given by its path from the extension's root. */
export async function openTab(path: string): Promise<void> {
  await browser.tabs.create({ url: browser.runtime.getURL(path) })
}
