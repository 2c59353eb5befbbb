// The toolbar's own popup, which closes when it loses the focus. The other tests open the same page in a tab.
import { deployOddToken } from '../extension/tools/testing/odd-token.ts'
import type { Extension } from './support/extension.ts'
import { PAYEE, POPUP_SIZE, readyWallet } from './support/popup.ts'
import { expect, test } from './support/test.ts'

/** Playwright has no page for this window, so another page of the extension reaches into it. */
async function toolbarOf(extension: Extension) {
  const outside = await extension.blank()
  await outside.evaluate(() => {
    globalThis.views = () => chrome.extension.getViews({ type: 'popup' })
    globalThis.all = (selector) => [...(globalThis.views()[0]?.document.querySelectorAll(selector) ?? [])]
  })
  const until = (action, argument?) => outside.waitForFunction(action, argument, { polling: 100 })
  const closed = () => until(() => globalThis.views().length === 0)
  const open = () => outside.evaluate(() => chrome.action.openPopup())
  return {
    open,
    closed,
    async reopen() {
      await outside.evaluate(() => globalThis.views()[0].close())
      await closed()
      await expect(open).toPass()
    },
    press: (name: string) =>
      until((name) => {
        const button = globalThis.all('button').find((it) => it.innerText.startsWith(name))
        button?.click()
        return Boolean(button)
      }, name),
    type: (name: string, value: string) =>
      until(
        ([name, value]) => {
          const [field] = globalThis.all(`[name=${name}]`)
          return (
            field &&
            Object.assign(field, { value }).dispatchEvent(
              new Event(field.tagName === 'SELECT' ? 'change' : 'input', { bubbles: true }),
            )
          )
        },
        [name, value],
      ),
    title: () => outside.evaluate(() => globalThis.all('h1')[0]?.textContent),
    values: () => outside.evaluate(() => globalThis.all('input').map(({ value }) => value)),
    frames: () =>
      outside.evaluate(() =>
        globalThis.all('main').map((main) => {
          const { width, bottom } = main.getBoundingClientRect()
          return { width, gapBelow: globalThis.views()[0].innerHeight - bottom }
        }),
      ),
  }
}

test('it fits its window, and hands a step that needs a file dialog to a tab, with what was typed', async ({
  extension,
  anvil,
}) => {
  const { address } = await readyWallet(extension, anvil)
  const token = await deployOddToken(anvil.client, address, { decimals: 6, habit: 'standard' })
  await extension.ask('tokens.add', { address: token.address })
  const toolbar = await toolbarOf(extension)
  await toolbar.open()
  await toolbar.press('More')
  // The headless screen is too low for the whole popup, as a small laptop's is.
  await expect.poll(toolbar.frames).toEqual([{ width: POPUP_SIZE.width, gapBelow: 0 }])
  await toolbar.press('Pay many')
  await toolbar.type('token', token.address)
  await toolbar.type('payees', `${PAYEE}, 25`)
  await toolbar.press('Open a tab to choose a file')
  const tab = () => extension.context.pages().find((page) => page.url().endsWith('#payMany'))
  await expect.poll(() => tab()?.locator('input[type=file]').count()).toBe(1)
  await expect(tab().getByLabel('Asset')).toHaveValue(token.address)
  await expect(tab().getByLabel('Payees')).toHaveValue(`${PAYEE}, 25`)
  await toolbar.closed()
})

test('a half-filled payment outlasts its closing, and a reviewed one does not', async ({ extension, anvil }) => {
  await readyWallet(extension, anvil)
  const toolbar = await toolbarOf(extension)
  await toolbar.open()
  await toolbar.press('Send')
  await toolbar.type('amount', '1.25')
  await toolbar.reopen()
  await expect.poll(toolbar.values).toEqual(['', '1.25'])
  await toolbar.type('to', PAYEE)
  await toolbar.reopen()
  await expect.poll(toolbar.values).toEqual([PAYEE, '1.25'])

  await toolbar.press('Review')
  await expect.poll(toolbar.title).toMatch(/^Review/)
  await toolbar.reopen()
  await expect.poll(toolbar.title).toBe('Wallet')
})
