import { expect } from '@playwright/test'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Extension } from './extension.ts'
import type { Popup } from './popup.ts'

/** What the screen "Your recovery sheet" shows. */
export async function copySheet({ page, sees }: Popup) {
  await sees('Your recovery sheet')
  const words = await page.getByRole('list', { name: 'The words' }).getByRole('listitem').allTextContents()
  return { phrase: words.join(' '), code: await page.locator('.code').innerText() }
}

export const typeSheet = (popup: Popup, { phrase, code }) =>
  popup.fill({ "The sheet's words": phrase, "The sheet's code": code })

/** Makes a guarded account with its owner in the vault, and selects it. */
export async function guardedAccount(extension: Extension) {
  const account = { name: 'Savings', algorithm: 'ML-DSA-65', delayDays: 7 }
  const phrase = await extension.ask('wallet.newPhrase')
  const sheet = { phrase, code: (await extension.ask('recovery.sheetForNew', { account, phrase })).code }
  await extension.ask('recovery.cardSaved', await extension.ask('recovery.createAccount', { account, sheet }))
  return sheet
}

/** No three words in a row are in the address, the history, any storage or the decrypted vault's phrases. */
export async function expectUnstored(extension: Extension, { page }: Popup, { phrase }, password: string) {
  const inPage = await page.evaluate(async () => [
    location.href,
    history.state,
    { ...localStorage },
    { ...sessionStorage },
    await chrome.storage.local.get(),
    await chrome.storage.session.get(),
  ])
  // IndexedDB, and whatever the browser keeps of forms and addresses.
  const onDisk = readdirSync(extension.profile, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes('Cache'))
    .flatMap((entry) => {
      try {
        return readFileSync(join(entry.parentPath, entry.name), 'latin1').replaceAll('\0', '')
      } catch {
        return [] // The browser has just removed it.
      }
    })
  const places = [JSON.stringify(inPage), ...(await extension.ask('wallet.phrases', { password })), ...onDisk]
  const start = new RegExp(phrase.split(' ').slice(0, 3).join('(\\W{1,3}|%20)'))
  expect(places.filter((text) => start.test(text))).toHaveLength(0)
}
