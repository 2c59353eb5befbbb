import AxeBuilder from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import { bytesToHex, keccak256, maxUint256, parseEther } from 'viem'
import { deployContracts } from '../extension/core/chain/deploy.ts'
import { deriveKeys, generateKeys } from '../extension/core/protocol/derive.ts'
import {
  ANCHORED,
  CLASSICAL,
  deploySupport,
  ENFORCED,
  exportedKey,
  receiptOf,
  RECEIVER,
  testAccount,
  withOneKeyStolen,
} from '../extension/tools/testing/accounts.ts'
import { newDevice, version2Account } from '../extension/tools/testing/v2.ts'
import { extensionFolder } from './support/extension.ts'
import { openPopup, PASSWORD, PHRASE, popupOf } from './support/popup.ts'
import { serveFolder } from './support/static-server.ts'
import { expect, test } from './support/test.ts'

function verifierOf(page: Page) {
  const view = popupOf(page)
  const result = page.getByRole('region', { name: 'Result' })
  const verifier = {
    ...view,
    result,
    check: (id: string) => page.locator(`[data-check=${id}]`),
    says: (title: string) => expect(result.locator('strong').first()).toHaveText(title),
    async verify(hash: string, title?: string) {
      await view.fill({ 'Transaction hash': hash })
      await page.getByRole('button', { name: 'Verify', exact: true }).click()
      if (title) await verifier.says(title)
    },
    /** In light and dark: nothing is wider than the window, axe finds nothing, and a picture is kept. */
    async looksRight(name: string) {
      for (const colorScheme of ['dark', 'light'] as const) {
        await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
        await page.screenshot({ path: test.info().outputPath(`${name}-${colorScheme}.png`), fullPage: true })
        expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])
      }
      expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true)
    },
  }
  return verifier
}

test('with no wallet, the full page tells a payment from a forgery and from what it cannot decide', async ({
  extension,
  anvil,
  node,
}) => {
  await deployContracts(anvil.client)
  const account = await testAccount(anvil, ANCHORED)
  const forged = await account.run(
    await withOneKeyStolen(await account.transfer(), 'ecdsa', await generateKeys(ANCHORED)),
  )
  await account.rotate(ENFORCED)
  const hash = await account.pay({ message: '<b>rent</b>\u202e' })
  await anvil.client.mine({ blocks: 2 })

  const view = verifierOf(await extension.open(`verifier#${hash}`))
  await view.verify(hash)
  await expect(view.page.getByText('Choose the network on which')).toBeVisible()
  expect(node.requests).toEqual([])

  await view.field('Network').selectOption('31337')
  await view.verify(hash, 'Valid')
  await expect(view.result).toContainText('5 ETH')
  await expect(view.fact('From')).toHaveText(account.address)
  await expect(view.fact('To')).toHaveText(RECEIVER)
  await expect(view.fact('Confirmations')).toHaveText('3')
  await expect(view.fact('Protection')).toContainText('Enforced')
  await expect(view.fact('Message')).toContainText('<b>rent</b>⟨U+202E⟩')
  await expect(view.result).toContainText('Protection was weaker before')
  await expect(view.page.locator('[data-check]')).toHaveCount(8)

  await view.page.getByText('Compare with a public key').click()
  await view.upload('Or a saved key file', await exportedKey(account.signer))
  await expect(view.result).toHaveCount(0)
  await view.verify(hash, 'Valid')
  await expect(view.check('publicKey')).toContainText('Passed')
  await view.looksRight('valid')

  await view.fill({ 'Public key': '' })
  await view.verify(forged, 'Invalid')
  await expect(view.check('postQuantum')).toContainText('Failed')
  await expect(view.check('ecdsa')).toContainText('Passed')
  await view.page.setViewportSize({ width: 380, height: 600 })
  await view.looksRight('invalid')

  const plain = await receiptOf(anvil, await anvil.client.sendTransaction({ to: RECEIVER, value: 1n }))
  await view.verify(plain.transactionHash, 'Not a Twofold payment')
  await view.verify(keccak256('0x'), 'Not found')
  await expect(view.result).toContainText('chain 31337')

  node.hook = ({ method }) => (method === 'eth_chainId' ? { result: '0x1' } : undefined)
  await view.verify(hash)
  await expect(view.alert('its node serves chain 1')).toBeVisible()
  node.hook = () => 'cut'
  await view.verify(hash, 'Could not check')
  expect(extension.errors).toEqual([])
})

test('S5 in the popup a private key never reaches the node, and a locked wallet verifies', async ({
  extension,
  anvil,
  node,
}) => {
  await deployContracts(anvil.client)
  await extension.ask('wallet.create', { password: PASSWORD, phrase: PHRASE, choice: ENFORCED })
  await extension.ask('networks.select', { chainId: 31337 })
  const own = await deriveKeys(PHRASE)
  const hash = await (await testAccount(anvil, CLASSICAL)).pay()

  const view = verifierOf((await openPopup(extension, 'verify')).page)
  await view.verify(own.ownerKey)
  await expect(view.page.getByText('This is one of your private keys')).toBeVisible()
  await expect(view.field('Transaction hash')).toHaveValue('')
  await view.page.getByText('Compare with a public key').click()
  await view.fill({ 'Public key': bytesToHex(await exportedKey(own, 'private')) })
  await view.verify(hash)
  await expect(view.page.getByText('This is a private key.')).toBeVisible()
  const sent = JSON.stringify(node.requests)
  expect([sent.includes(own.ownerKey.slice(2)), sent.includes(hash)]).toEqual([false, false])
  await view.page.close()

  await extension.ask('wallet.lock')
  const locked = verifierOf((await openPopup(extension, `verify?hash=${hash}`)).page)
  await locked.says('Valid')
  await expect(locked.result.locator('strong').first()).toBeInViewport()
  await locked.page.screenshot({ path: test.info().outputPath('popup.png') })
  expect(extension.errors).toEqual([])
})

test('served with no extension, the page explains a batch, and its evidence file checks with no node', async ({
  page,
  anvil,
  node,
}) => {
  await deployContracts(anvil.client)
  const { coin, deed } = await deploySupport(anvil)
  const account = await testAccount(anvil, ENFORCED)
  await coin.send('transfer', account.address, parseEther('20'))
  await deed.send('transferFrom', anvil.client.account.address, account.address, 7n)
  const calls = [
    { to: RECEIVER, value: parseEther('0.5') },
    coin.call('transfer', RECEIVER, parseEther('12.5')),
    coin.call('approve', RECEIVER, maxUint256),
    deed.call('safeTransferFrom', account.address, RECEIVER, 7n),
  ]
  const hash = await account.run(await account.batch(calls))

  const site = await serveFolder(extensionFolder)
  const errors: Error[] = []
  page.on('pageerror', (error) => errors.push(error))
  try {
    await page.goto(`${site.url}verifier/`)
    const view = verifierOf(page)
    await view.fill({ 'Node URL': node.url })
    await view.verify(hash, 'Valid')
    const moved = page.getByRole('list', { name: 'Transfers' }).getByRole('listitem')
    await expect(moved).toHaveText([/Sent\s+0.5\s+ETH/, /Sent\s+12.5\s+COIN/, /Sent\s+DEED\s+#7/])
    await page.getByText('4 signed calls').click()
    await expect(page.getByRole('list', { name: 'Calls' })).toContainText('to allow spending any amount')
    await view.looksRight('batch')
    const file = (await view.download('Save evidence file')).toString()

    node.requests.length = 0
    await view.press('Open an evidence file')
    await view.upload('Evidence file', file)
    await view.says('Signatures valid, chain not checked')
    await expect(view.result).toContainText('Only a node can tell whether it ran, in which transaction')
    await view.looksRight('evidence')
    await view.upload('Evidence file', file.replace(`"${parseEther('0.5')}"`, `"${parseEther('50')}"`))
    await view.says('Invalid')
    await expect(view.check('hash')).toContainText('Failed')
    await view.upload('Evidence file', file.slice(0, 500))
    await expect(page.getByText('it is cut short')).toBeVisible()
    await expect(view.result).toHaveCount(0)
    expect([node.requests, errors]).toEqual([[], []])
  } finally {
    site.stop()
  }
})

test('an Express payment shows both signatures, leads to its registration, and checks from its file', async ({
  page,
  anvil,
  node,
}) => {
  await deployContracts(anvil.client, { algorithms: ['ML-DSA-65'] })
  const [account, device] = [await version2Account(anvil.client), await newDevice(1)]
  const deadline = (await anvil.client.getBlock()).timestamp + 3600n
  const payment = { kind: 'transfer', receiver: RECEIVER, amount: parseEther('0.25'), message: 'rent', deadline }
  const terms = { repayment: parseEther('0.0003'), payer: anvil.client.account.address }
  const first = await account.run(payment, { terms: { ...terms, slotChange: device.registration } })
  await account.run(payment, { device })
  const { hash } = await account.run(payment, { device, terms })

  const site = await serveFolder(extensionFolder)
  try {
    await page.goto(`${site.url}verifier/`)
    const view = verifierOf(page)
    await view.fill({ 'Node URL': node.url })
    await view.verify(hash, 'Valid')
    await expect(view.fact('To')).toHaveText(RECEIVER)
    await expect(view.fact('Deadline')).toContainText(`${new Date(Number(deadline) * 1000).getFullYear()}`)
    await expect(view.fact('Fee repaid')).toHaveText(new RegExp(`0\\.0003\\s+ETH\\s+to\\s+${terms.payer}`))
    await expect(view.fact('This operation, by the device key')).toHaveText(
      /LMS-SHA256-192, 1500 bytes.*device 2, leaf 1/s,
    )
    await expect(view.fact("Its registration, by the account's key")).toHaveText(/ML-DSA-65, 3309 bytes.*At nonce 0/s)
    await view.looksRight('express')
    const file = (await view.download('Save evidence file')).toString()

    await view.press('Verify the registration')
    await expect(view.fact('Devices')).toHaveText('Registers a key for device 2')
    await expect(view.field('Transaction hash')).toHaveValue(first.hash)
    await view.says('Valid')

    node.requests.length = 0
    await view.press('Open an evidence file')
    await view.upload('Evidence file', file)
    await view.says('Signatures valid, chain not checked')
    await expect(view.check('registration')).toContainText('Passed')
    await page.setViewportSize({ width: 360, height: 600 })
    await view.looksRight('express-evidence')
    await view.upload('Evidence file', file.replace(first.operation.signatures.pq, `0x${'11'.repeat(3309)}`))
    await view.says('Invalid')
    await expect(view.check('registration')).toContainText("The account's ML-DSA-65 key did not make it.")
    expect(node.requests).toEqual([])
  } finally {
    site.stop()
  }
})
