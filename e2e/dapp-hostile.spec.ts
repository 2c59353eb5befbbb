import type { Page } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decodeAbiParameters, getAbiItem, parseErc6492Signature } from 'viem'
import { accountAbi } from '../contracts/dist/abi.ts'
import { NOTE } from '../extension/background/dapps/test/data.ts'
import { deriveKeys } from '../extension/core/protocol/derive.ts'
import { operationHash } from '../extension/core/protocol/operation.ts'
import { CLASSICAL, testAccount } from '../extension/tools/testing/accounts.ts'
import { providerOf, refused } from './dapp/sites.ts'
import { expect, test } from './dapp/test.ts'
import { extensionFolder } from './support/extension.ts'
import { PASSWORD, PAYEE, PHRASE } from './support/popup.ts'

async function embed(page: Page, src: string, attributes = {}) {
  const element = await page.evaluateHandle(
    (attributes) =>
      new Promise((resolve) => {
        const frame = Object.assign(document.createElement('iframe'), attributes)
        frame.onload = () => resolve(frame)
        document.body.append(frame)
      }),
    { src, ...attributes },
  )
  return (await element.asElement()!.contentFrame())!
}

/** Runs a function in the page as its own script would: unlike `page.evaluate`, with no click behind it. */
async function unprompted(page: Page, run: () => unknown) {
  const devtools = await page.context().newCDPSession(page)
  const { result } = await devtools.send('Runtime.evaluate', {
    expression: `(${run})()`,
    awaitPromise: true,
    returnByValue: true,
  })
  return result.value
}

test('the scripts in a page are small, and wake the background only for a request', async ({ extension, visit }) => {
  const read = (file: string) => readFileSync(join(extensionFolder, file))
  const scripts = JSON.parse(read('manifest.json').toString()).content_scripts.flatMap(({ js }) => js)
  expect(scripts).toEqual(['content.js', 'inpage.js'])
  expect(Buffer.concat(scripts.map(read)).length).toBeLessThan(20_000)

  await extension.ask('wallet.state')
  await extension.killWorker()
  const blank = await extension.blank()
  const workers = () =>
    blank.evaluate(async () => (await chrome.runtime.getContexts({ contextTypes: ['BACKGROUND'] })).length)
  const { page, origin, request } = await visit('news')
  await page.evaluate(() => {
    dispatchEvent(new Event('eip6963:requestProvider'))
    window.ethereum.on('accountsChanged', () => {})
  })
  await embed(page, origin.replace('news', 'ads'))
  await page.reload()
  expect(await workers()).toBe(0)
  expect(await request('eth_accounts')).toEqual([])
  expect(await workers()).toBe(1)
})

test('a hostile page gets nothing', async ({ extension, anvil, wallet: { address, feeAddress }, user, visit }) => {
  const shop = await visit('shop')
  await user.approves(shop.request('eth_requestAccounts'))
  const { page, origin, request } = await visit('hostile')

  await test.step('no internal message', async () => {
    for (const method of ['wallet.state', 'wallet.phrases', 'dapps.approve', '__proto__']) {
      await refused(request(method, { password: PASSWORD }), 4200)
    }
    expect(await page.evaluate(() => typeof window.chrome?.runtime)).toBe('undefined')
    const fetched = (url: string) => page.evaluate((url) => fetch(url).then(Boolean, () => false), url)
    expect([await fetched(origin), await fetched(extension.url('approval'))]).toEqual([true, false])

    // Not even from the content script's own world.
    const devtools = await extension.context.newCDPSession(page)
    const worlds = []
    devtools.on('Runtime.executionContextCreated', ({ context }) => worlds.push(context))
    await devtools.send('Runtime.enable')
    const contextId = worlds.find(({ origin }) => origin === `chrome-extension://${extension.id}`).id
    const inside = async (expression: string) =>
      (await devtools.send('Runtime.evaluate', { expression, contextId, awaitPromise: true, returnByValue: true }))
        .result.value
    const settled = ".then((answer) => answer ?? 'nothing', () => 'nothing')"
    expect(await inside(`chrome.runtime.sendMessage({ message: 'wallet.state', params: 'null' })${settled}`)).toBe(
      'nothing',
    )
    for (const area of ['local', 'session']) {
      expect(await inside(`(async () => chrome.storage.${area}.get(null))()${settled}`)).toBe('nothing')
    }
  })

  await test.step('the origin comes from the browser, whatever the message claims', async () => {
    const answer = await page.evaluate(
      (origin) =>
        new Promise((resolve) => {
          addEventListener(
            'twofold:answer',
            ({ detail }) => detail.startsWith('999:') && resolve(JSON.parse(detail.slice(4))),
          )
          const claims = { origin, sender: { origin }, caller: { origin } }
          dispatchEvent(
            new CustomEvent('twofold:request', {
              detail: `999:${JSON.stringify({ method: 'eth_accounts', ...claims })}`,
            }),
          )
        }),
      shop.origin,
    )
    expect(answer).toEqual({ result: [], state: { accounts: [], chainId: '0x7a69' } })
  })

  await test.step('frames have the permission of their own origin, and no other', async () => {
    await page.evaluate(() => {
      window.heard = []
      addEventListener('twofold:answer', ({ detail }) => window.heard.push(detail))
      addEventListener('message', ({ data }) => window.heard.push(data))
    })
    expect(await providerOf(await embed(page, shop.origin))('eth_accounts')).toEqual([address])
    expect(await request('eth_accounts')).toEqual([])
    const heard = await page.evaluate(() => JSON.stringify(window.heard))
    expect([heard.includes('0x7a69'), heard.includes(address)]).toEqual([true, false])

    await refused(providerOf(await embed(shop.page, shop.origin, { sandbox: 'allow-scripts' }))('eth_accounts'), 4100)
    const framed = providerOf(await embed(shop.page, origin))
    expect(await framed('eth_accounts')).toEqual([])
    await refused(framed('personal_sign', 'hello', address), 4100)
    const connecting = user.answers(framed('eth_requestAccounts'), 'Connect to this site?', 'Reject', (window) =>
      expect(window.locator('header')).toHaveText(
        new RegExp(`${origin}\\s+This request comes from a frame inside ${shop.origin}`),
      ),
    )
    await refused(connecting, 4001)
  })

  await test.step('oversized and deeply nested requests are refused', async () => {
    const codes = await page.evaluate(() => {
      const cycle = []
      cycle.push(cycle)
      const nested = JSON.parse('['.repeat(100) + ']'.repeat(100))
      const ask = (params) => window.ethereum.request({ method: 'eth_call', params }).catch(({ code }) => code)
      return Promise.all([['0'.repeat(5_000_000)], nested, cycle].map(ask))
    })
    expect(codes).toEqual([-32005, -32005, -32600])
  })

  await user.approves(request('eth_requestAccounts'))

  await test.step('once connected: no signature that is an operation, or holds for another account', async () => {
    const signer = await deriveKeys(PHRASE)
    const own = await testAccount(anvil, signer)
    expect(own.address).toBe(address)
    const transfer = await own.transfer()
    const hash = operationHash(transfer)
    await refused(request('eth_sign', address, hash), 4200)
    await refused(request('eth_sendTransaction', { to: PAYEE, authorizationList: [{}] }), 4200, 'EIP-7702')
    await refused(request('eth_sendTransaction', { to: address, data: '0x12345678' }), 4100, 'own accounts')
    const typed = { ...NOTE, domain: { verifyingContract: address.toLowerCase() } }
    await refused(request('eth_signTypedData_v4', address, typed), 4100, 'own accounts')

    const wrapped = await user.approves(request('personal_sign', hash, address))
    const { signature } = parseErc6492Signature(wrapped)
    const [auth] = decodeAbiParameters([getAbiItem({ abi: accountAbi, name: 'execute' }).inputs[3]], signature)
    const forged = { ...transfer, signatures: { ecdsa: auth.ecdsaSignature, pq: auth.pqSignature } }
    expect([await own.outcome(transfer), await own.outcome(forged)]).toEqual([
      'accepted',
      'the ECDSA signature is not valid',
    ])

    // The hardest case: another account under the very same keys.
    const twin = await testAccount(anvil, CLASSICAL)
    await twin.rotate(signer)
    const valid = (address, signature) => anvil.client.verifyMessage({ address, message: { raw: hash }, signature })
    const verdicts = [valid(address, wrapped), valid(twin.address, signature), valid(feeAddress, auth.ecdsaSignature)]
    expect(await Promise.all(verdicts)).toEqual([true, false, false])
  })

  await test.step('once connected: no answer of the wallet names the fee address', async () => {
    const hash = await user.approves(request('eth_sendTransaction', { to: PAYEE, value: '0x1' }))
    expect((await anvil.client.waitForTransactionReceipt({ hash })).from).toBe(feeAddress.toLowerCase())
    const answers = await Promise.all([
      ...['eth_accounts', 'eth_coinbase', 'wallet_getPermissions'].map((method) => request(method)),
      ...['eth_getTransactionReceipt', 'eth_getTransactionByHash'].map((method) => request(method, hash)),
    ])
    for (const answer of answers.map((it) => JSON.stringify(it).toLowerCase())) {
      expect(answer).toContain(address.toLowerCase())
      expect(answer).not.toContain(feeAddress.slice(2).toLowerCase())
    }
    await refused(request('eth_sendTransaction', { from: feeAddress, to: PAYEE }), 4100)
  })

  await test.step('no flood of windows', async () => {
    await expect.poll(user.windows).toEqual([])
    const opened = []
    const { page } = await visit('hostile')
    extension.context.on('page', (window) => opened.push(window))
    const flood = () =>
      unprompted(page, () => {
        const codes = (window.codes = {})
        const count = ({ code }) => (codes[code] = (codes[code] ?? 0) + 1)
        for (let i = 0; i < 50; i++) window.ethereum.request({ method: 'personal_sign', params: [`${i}`] }).catch(count)
      })
    const refusals = expect.poll(() => unprompted(page, () => window.codes), { intervals: [30] })
    for (const round of [1, 2]) {
      await flood()
      await refusals.toEqual({ '-32002': 40 })
      const window = await user.sees('Sign a message?')
      await expect(window.locator('header')).toContainText('Request 1 of 10')
      await window.close()
      await refusals.toEqual({ '-32002': 40, 4001: 10 })
      expect(opened).toHaveLength(round)
    }
    await flood()
    await refusals.toEqual({ 4001: 50 })
    expect(opened).toHaveLength(2)
  })
})
