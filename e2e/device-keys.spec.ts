import { cpSync } from 'node:fs'
import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { recordLeaves } from '../extension/tools/testing/leaves.ts'
import { gate } from '../extension/tools/testing/proxy.ts'
import { askFrom } from './support/ask.ts'
import { firefoxPath, launchFirefox } from './support/firefox.ts'
import { expect, test } from './support/test.ts'
import { fundedWallet, PASSWORD, payment, selectedAccount } from './support/wallet.ts'

const PAYEE = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed'

/** The records of the browser's own IndexedDB, read from a page of the extension. */
function deviceRecords(page) {
  return page.evaluate(async () => {
    const result = (request) =>
      new Promise<IDBDatabase>((resolve) => (request.onsuccess = () => resolve(request.result)))
    const database = await result(indexedDB.open('twofold-devices'))
    return result(database.transaction('keys').objectStore('keys').getAll()).finally(() => database.close())
  })
}

test('no leaf signs twice when the worker dies, and a copied profile retires its key', async ({
  extension,
  launch,
  anvil,
  node,
}, testInfo) => {
  const wallet = await fundedWallet(extension, anvil, DEFAULT_CHOICE, 2)
  const recorder = recordLeaves(node, (await wallet.overview()).feeAddress)
  await wallet.perform(payment(PAYEE, 1n))
  await extension.killWorker()
  await wallet.perform(payment(PAYEE, 2n))

  // The node first sees the signature in the trial, and then in the broadcast.
  for (const method of ['eth_estimateGas', 'eth_sendRawTransaction']) {
    const { id: previewId } = await wallet.preview(payment(PAYEE, 4n))
    const held = gate()
    node.hook = async (request) => {
      if (request.method !== method) return
      node.hook = undefined
      await held.wait()
      return 'cut'
    }
    const { entryIds } = await extension.ask('outbox.confirm', { previewId })
    await held.reached
    await extension.killWorker()
    held.open()
    await wallet.until(entryIds[0], 'done')
  }
  const [{ publicKey, nextLeaf }] = await deviceRecords(await extension.blank())
  expect([recorder.leavesOf(publicKey), nextLeaf]).toEqual([[0, 1, 2], 3])

  const profile = testInfo.outputPath('copy')
  await extension.context.close()
  cpSync(extension.profile, profile, { recursive: true })
  await extension.restart()
  const copy = await launch({ profile })
  for (const browser of [extension, copy]) await browser.ask('wallet.unlock', { password: PASSWORD })
  const copied = await selectedAccount(copy)
  expect((await copied.preview(payment(PAYEE, 1n))).steps[0].signing.express).toBe(true)
  await wallet.perform(payment(PAYEE, 8n))
  const { summary } = await copied.perform(payment(PAYEE, 16n))
  expect(summary.signing).toMatchObject({ express: false, why: expect.stringContaining('copied or put back') })

  expect(await deviceRecords(await copy.blank())).toMatchObject([{ former: publicKey, nextLeaf: 0 }])
  expect(recorder.leavesOf(publicKey)).toEqual([0, 1, 2, 3])
  expect([recorder.registrations(), recorder.repeats()]).toEqual([2, []])
  expect(await anvil.client.getBalance({ address: PAYEE })).toBe(35n)
})

test('in Firefox, the device key is stored and signs the second payment', async ({ anvil, node }) => {
  test.skip(!firefoxPath, 'Firefox is not installed. Install it, or set TWOFOLD_FIREFOX to its path.')
  const firefox = await launchFirefox(node)
  try {
    const page = await firefox.open('popup')
    await page.locator('button').wait()
    const wallet = await fundedWallet({ ask: askFrom.bind(null, page) }, anvil, DEFAULT_CHOICE, 2)
    await wallet.perform(payment(PAYEE, 1n))
    expect((await wallet.perform(payment(PAYEE, 2n))).summary.signing.express).toBe(true)
    expect(await deviceRecords(page)).toMatchObject([{ nextLeaf: 1 }])
  } finally {
    await firefox.browser.close()
  }
})
