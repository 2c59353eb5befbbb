import type { Page } from '@playwright/test'
import { cpSync } from 'node:fs'
import { parseEther, stringToHex } from 'viem'
import { mnemonicToAccount } from 'viem/accounts'
import { deployContracts } from '../../extension/core/chain/deploy.ts'
import { operationTransaction } from '../../extension/core/protocol/calldata.ts'
import { DEFAULT_CHOICE } from '../../extension/core/protocol/choice.ts'
import { readOperationFile } from '../../extension/core/protocol/operation-file.ts'
import { operationHash } from '../../extension/core/protocol/operation.ts'
import { softwarePasskey } from '../../extension/core/protocol/passkey.ts'
import { startAnvil } from '../../extension/tools/testing/anvil.ts'
import { qrDevice, readRequest, textOf } from '../../extension/tools/testing/qr-device.ts'
import { refused } from '../dapp/sites.ts'
import { expect, test } from '../dapp/test.ts'
import { fund } from '../support/chains.ts'
import { looksRight } from '../support/looks.ts'
import { ownerWindow, virtualPasskey } from '../support/passkey.ts'
import { openPopup, PAYEE, popupOf } from '../support/popup.ts'
import { filmRequest, showToCamera } from '../support/qr-codes.ts'
import { fundedWallet, PASSWORD, payment, PHRASE, selectedAccount } from '../support/wallet.ts'

const PASSKEY = 'Sign with your passkey'
const HARDWARE = 'Sign with your hardware wallet'

async function setSheet(extension, wallet) {
  const { accountId } = wallet
  const phrase = await extension.ask('wallet.newPhrase')
  const sheet = { phrase, code: (await extension.ask('recovery.sheet', { accountId, phrase })).code }
  const terms = await extension.ask('recovery.typedBack', { accountId, sheet, delayDays: 30 })
  await wallet.perform({ kind: 'recoveryTerms', terms })
}

/** An account with this owner in its address. `sign` makes the test signature. */
async function createAccount(extension, owner, sign) {
  const trial = await extension.ask('owner.trial', { owner })
  await extension.ask('owner.answer', { id: trial.id, signature: await sign(trial) })
  const account = { name: 'Guarded', algorithm: 'ML-DSA-65', owner, delayDays: 30 }
  const phrase = await extension.ask('wallet.newPhrase')
  const sheet = { phrase, code: (await extension.ask('recovery.sheetForNew', { account, phrase })).code }
  const { accountId } = await extension.ask('recovery.createAccount', { account, sheet })
  await extension.ask('recovery.cardSaved', { accountId })
  return selectedAccount(extension)
}

async function paysFullThenExpress(extension, wallet, key) {
  for (const express of [false, true]) {
    const id = await wallet.confirm(payment(PAYEE, express ? 2n : 1n))
    await key.sign(extension)
    expect((await wallet.until(id, 'done')).summary.signing).toMatchObject({ express, owner: 'passkey' })
  }
}

async function servesSite(extension, { address }, key, { client }, user, { request, origin }) {
  await user.approves(request('eth_requestAccounts'))
  const sending = user.approves(request('eth_sendTransaction', { from: address, to: PAYEE, value: '0x4' }))
  await expect((await ownerWindow(extension, PASSKEY)).locator('main')).toContainText(origin)
  await key.sign(extension)
  expect((await client.waitForTransactionReceipt({ hash: await sending })).status).toBe('success')

  const message = 'It is me'
  const signing = user.approves(request('personal_sign', stringToHex(message), address))
  await expect((await ownerWindow(extension, PASSKEY)).locator('main')).toContainText(message)
  await key.sign(extension)
  expect(await client.verifyMessage({ address, message, signature: await signing })).toBe(true)
}

async function paste(page: Page, what: string, text: string) {
  await page.getByLabel(`Or paste the ${what}`).fill(text)
  await popupOf(page).press(`Use the pasted ${what}`)
}

/** What the device answers to the request that the page offers as text. */
async function answerOf(page: Page, device) {
  await page.evaluate(() => (navigator.clipboard.writeText = async (text) => void Object.assign(window, { text })))
  await popupOf(page).press('Copy as text')
  return textOf(await device.sign(readRequest([await page.evaluate('text')])))
}

test('an account changes to a passkey, which then signs everything or nothing', async ({
  extension,
  anvil,
  user,
  visit,
}) => {
  const wallet = await fundedWallet(extension, anvil, DEFAULT_CHOICE, 2)
  const key = virtualPasskey()
  const popup = await openPopup(extension, 'changeOwner')
  await expect(popup.button('Make a recovery sheet')).toBeVisible()
  await setSheet(extension, wallet)
  await popup.page.reload()
  await expect(popup.button('Create the passkey')).toBeVisible()
  await looksRight(popup.page, 'change-owner')
  await key.enrol(popup.page)
  await popup.press('Review', 'Confirm')
  await key.sign(extension, 'Sign with your new passkey')
  await popup.reaches('Done')
  await paysFullThenExpress(extension, wallet, key)

  await test.step('a refusal, and then a closed window, leave the payment unsigned', async () => {
    const block = await anvil.client.getBlockNumber()
    await popup.review(PAYEE, '1')
    await expect(popup.fact('Signed with')).toContainText('Your passkey')
    await popup.press('Confirm')
    const page = await ownerWindow(extension, PASSKEY)
    await key.plug(page, { refuses: true })
    await popupOf(page).press('Use the passkey')
    await expect(page.getByRole('alert')).toContainText('The passkey did not sign')
    await looksRight(page, 'passkey-refused')
    await popup.press('Sign it now')
    expect(user.windows()).toEqual([page])
    await page.close()
    await popup.reaches('Not sent')
    expect(await anvil.client.getBlockNumber()).toBe(block)
    await popup.page.close()
  })

  await test.step('a list is exported, and cancelled after an unlock', async () => {
    const intent = { kind: 'payMany', token: null, payees: [{ to: PAYEE, amount: 9n }] }
    const { id } = await extension.ask('outbox.preview', { accountId: wallet.accountId, intent, payer: 'export' })
    const [entryId] = (await extension.ask('outbox.confirm', { previewId: id })).entryIds
    await key.sign(extension)
    await wallet.until(entryId, 'executable')
    await wallet.confirm({ kind: 'cancel', entryId })
    await expect((await ownerWindow(extension, PASSKEY)).locator('main')).toContainText('Cancel this')
    await extension.ask('wallet.lock')
    await (await ownerWindow(extension, 'Unlock Twofold')).keyboard.type(`${PASSWORD}\n`)
    await key.sign(extension)
    await wallet.until(entryId, 'cancelled')
  })

  const site = await visit('shop')
  await servesSite(extension, wallet, key, anvil, user, site)
  const signing = user.approves(site.request('personal_sign', stringToHex('No'), wallet.address))
  const rejecting = ownerWindow(extension, PASSKEY).then((page) => user.press(page, 'Reject'))
  await Promise.all([refused(signing, 4001), rejecting])
  expect(await anvil.client.getBalance({ address: PAYEE })).toBe(7n)
})

test('a hardware wallet signs by camera and by paste, is paired again, and hands over', async ({
  extension,
  anvil,
}) => {
  await fundedWallet(extension, anvil, DEFAULT_CHOICE, 2)
  const [first, second] = [qrDevice(1), qrDevice(2)]
  // As after a restore, the wallet knows the owner's address and not its path.
  const signer = first.accountAt("m/44'/60'/0'/0/3")
  const owner = { kind: 'hardware', address: signer.address }
  const wallet = await createAccount(extension, owner, ({ typed }) => signer.signTypedData(typed))
  for (const to of [wallet.address, (await wallet.overview()).feeAddress]) await fund(anvil, to, '10')

  const id = await wallet.confirm(payment(PAYEE, 5n))
  let page = await ownerWindow(extension, HARDWARE)
  await popupOf(page).press('Show the QR code')
  await paste(page, 'pairing code', textOf(second.key()))
  await expect(page.getByRole('alert')).toContainText('Is it the right device?')
  await paste(page, 'pairing code', textOf(first.key()))
  const request = readRequest(await filmRequest(page, 16))
  expect(JSON.parse(request.getSignData().toString()).message).toMatchObject({ receiver: PAYEE, amount: '5' })
  await looksRight(page, 'hardware-request')
  const answer = await first.sign(request)
  await showToCamera(
    page,
    answer
      .toUREncoder(40)
      .encodeWhole()
      .map((part) => part.toUpperCase()),
  )
  await popupOf(page).press('Scan the answer')
  await wallet.until(id, 'done')

  const popup = await openPopup(extension, 'changeOwner')
  await popup.page.getByRole('radio', { name: 'A hardware wallet' }).check()
  await expect(popup.page.locator('main')).toContainText('no real device was tried')
  await looksRight(popup.page, 'pairing')
  await showToCamera(popup.page, [textOf(second.key())])
  await popup.press('Scan the pairing code')
  await popup.field('Address on the device').selectOption({ index: 1 })
  expect(await popup.page.evaluate('cameraIsOff()')).toBe(true)
  await popup.press('Use this address')
  await paste(popup.page, 'answer', await answerOf(popup.page, second))
  await popup.press('Review', 'Confirm')

  page = await ownerWindow(extension, HARDWARE)
  await looksRight(page, 'hardware-details')
  await popupOf(page).press('Show the QR code')
  await paste(page, 'answer', textOf(answer))
  await expect(page.getByRole('alert')).toContainText('the answer to another request')
  await paste(page, 'answer', await answerOf(page, first))
  page = await ownerWindow(extension, 'Sign with your new hardware wallet')
  await popupOf(page).press('Show the QR code')
  await paste(page, 'answer', await answerOf(page, second))
  await popup.reaches('Done')

  await popup.open('changeOwner')
  await popup.page.getByRole('radio', { name: 'A key in this wallet' }).check()
  await popup.press('Review', 'Confirm')
  page = await ownerWindow(extension, HARDWARE)
  await popupOf(page).press('Show the QR code')
  await paste(page, 'answer', await answerOf(page, second))
  await popup.reaches('Done')
  await wallet.perform(payment(PAYEE, 1n))
  expect([await anvil.client.getBalance({ address: PAYEE }), extension.errors]).toEqual([6n, []])
})

test('a copy of the profile with password and phrase moves nothing, on two chains', async ({
  extension,
  launch,
  anvil,
  user,
  visit,
}, testInfo) => {
  // It has no P-256 precompile, and the account only receives there until the copy has had its turn.
  const cancun = await startAnvil({ chainId: 1337, args: ['--hardfork', 'cancun'] })
  try {
    await Promise.all([fundedWallet(extension, anvil, DEFAULT_CHOICE, 2), deployContracts(cancun.client)])
    await extension.ask('networks.save', { name: 'Second', rpcUrl: cancun.url, chainId: 1337 })
    await extension.ask('networks.select', { chainId: 31337 })
    const [key, otherKey] = [virtualPasskey(), virtualPasskey()]
    const { owner, sign } = key.preload()
    otherKey.preload()
    const wallet = await createAccount(extension, owner, ({ hash }) => sign(hash))
    const { address, accountId } = wallet
    const { feeAddress } = await wallet.overview()
    for (const chain of [anvil, cancun]) for (const to of [address, feeAddress]) await fund(chain, to, '10')

    // Until the wallet has learnt which passkey it is, the browser offers any.
    const wrong = await wallet.confirm(payment(PAYEE, 1n))
    const asking = await ownerWindow(extension, PASSKEY)
    await otherKey.plug(asking)
    await popupOf(asking).press('Use the passkey')
    await expect(asking.getByRole('alert')).toContainText("not this account's passkey")
    await asking.close()
    await wallet.until(wrong, 'unsent')
    const paid = await wallet.confirm({ kind: 'retry', entryId: wrong })
    await key.sign(extension)
    await wallet.until(paid, 'done')

    const profile = testInfo.outputPath('copy')
    await extension.context.close()
    cpSync(extension.profile, profile, { recursive: true })
    const [copy] = await Promise.all([launch({ profile }), extension.restart()])
    for (const browser of [copy, extension]) await browser.ask('wallet.unlock', { password: PASSWORD })
    const copied = await selectedAccount(copy)
    await expect(copy.ask('accounts.privateKey', { accountId, password: PASSWORD })).rejects.toThrow('cannot hold')
    const ofPhrase = [0, 1, 2].map((addressIndex) => mnemonicToAccount(PHRASE, { addressIndex }))
    const forgeries = (hash) => Promise.all([softwarePasskey().sign(hash), ...ofPhrase.map((it) => it.sign({ hash }))])

    for (const { client } of [anvil, cancun]) {
      const before = [await client.getBlockNumber(), await client.getBalance({ address })]
      for (const browser of [copy, extension]) await browser.ask('networks.select', { chainId: client.chain.id })
      const takeOver = { kind: 'rotate', choice: DEFAULT_CHOICE, moveGas: false, owner: 'vault' }
      for (const intent of [payment(PAYEE, parseEther('9')), takeOver]) {
        const id = await copied.confirm(intent)
        const page = await ownerWindow(copy, PASSKEY)
        await otherKey.plug(page)
        await popupOf(page).press('Use the passkey')
        await expect(page.getByRole('alert')).toContainText('The passkey did not sign')
        const [waiting] = await copy.ask('owner.queue')
        for (const signature of await forgeries(waiting.hash)) {
          await expect(copy.ask('owner.answer', { id: waiting.id, signature })).rejects.toThrow("not this account's")
        }
        await user.press(page, 'Reject')
        await copied.until(id, 'unsent')
      }

      // The chain refuses too: a good operation fails with any other signature in the owner's place.
      const intent = payment(PAYEE, 8n)
      const { id: previewId } = await extension.ask('outbox.preview', { accountId, intent, payer: 'export' })
      const [entryId] = (await extension.ask('outbox.confirm', { previewId })).entryIds
      await key.sign(extension)
      await wallet.until(entryId, 'executable')
      const operation = await readOperationFile((await extension.ask('outbox.signed', { entryId })).file)
      for (const ecdsa of await forgeries(operationHash(operation))) {
        const forged = await operationTransaction({ ...operation, signatures: { ...operation.signatures, ecdsa } })
        await expect(client.call(forged)).rejects.toThrow('revert')
      }
      expect([await client.getBlockNumber(), await client.getBalance({ address })]).toEqual(before)
      await client.sendTransaction(await operationTransaction(operation))
      await wallet.until(entryId, 'done')
    }

    const id = await wallet.confirm(payment(PAYEE, 2n))
    await key.sign(extension)
    expect((await wallet.until(id, 'done')).summary.signing).toMatchObject({ express: true })
    await servesSite(extension, wallet, key, cancun, user, await visit('shop'))
    expect(await cancun.client.getBalance({ address: PAYEE })).toBe(14n)
  } finally {
    await cancun.stop()
  }
})
