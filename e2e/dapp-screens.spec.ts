import type { Page } from '@playwright/test'
import { maxUint256, numberToHex, parseEther } from 'viem'
import { createSiweMessage } from 'viem/siwe'
import { permit } from '../extension/background/dapps/test/data.ts'
import { deployMarket } from '../extension/background/dapps/test/market.ts'
import { batch as multiSend, deploySafe, packed, safeTx } from '../extension/background/dapps/test/safe.ts'
import { CLASSICAL_CHOICE } from '../extension/core/protocol/choice.ts'
import { refused } from './dapp/sites.ts'
import { expect, test } from './dapp/test.ts'
import { looksRight } from './support/looks.ts'
import { openPopup, PASSWORD, PAYEE } from './support/popup.ts'

const ONE = parseEther('1')

async function tabTo(page: Page, role: 'button' | 'checkbox', name: string) {
  const target = page.getByRole(role, { name })
  await expect(target).toBeEnabled()
  for (let i = 0; i < 12 && !(await target.evaluate((it) => it === document.activeElement)); i++) {
    await page.keyboard.press('Tab')
  }
  await expect(target).toBeFocused()
}

test('every approval screen says what will happen, in light and dark, and works by keyboard', async ({
  extension,
  anvil: { client },
  wallet: { address, feeAddress },
  user,
  visit,
}) => {
  const { weth, token, router, swap } = await deployMarket(client)
  const { request, origin } = await visit('swap')

  /** Looks at a request's screen, which must hold these texts, and has it rejected. */
  async function shows(name: string, asked, title: string, texts: (string | RegExp)[], look?) {
    const page = await user.sees(title)
    await expect(page.locator('header')).toContainText(origin)
    for (const text of texts) await expect(page.locator('body')).toContainText(text)
    await looksRight(page, name)
    await look?.(page)
    await extension.ask('dapps.reject', { ids: [(await user.waiting()).id] })
    if (asked) await refused(asked, 4001)
    await expect
      .poll(
        () =>
          page
            .getByRole('heading', { name: title })
            .count()
            .catch(() => 0),
        { intervals: [30] },
      )
      .toBe(0)
  }

  await test.step('unlock and connect with the keyboard alone', async () => {
    await extension.ask('wallet.lock')
    const connecting = request('eth_requestAccounts')
    const page = await user.sees('Unlock Twofold')
    await looksRight(page, 'locked')
    await page.keyboard.type(`${PASSWORD}\n`)
    await user.sees('Connect to this site?')
    await expect(page.getByRole('heading', { level: 1 })).toBeFocused()
    await looksRight(page, 'connect')
    await tabTo(page, 'checkbox', 'Account 1')
    await page.keyboard.press('Space')
    await expect(page.getByRole('button', { name: 'Connect' })).toBeDisabled()
    await page.keyboard.press('Space')
    await tabTo(page, 'button', 'Connect')
    await page.keyboard.press('Enter')
    expect(await connecting).toEqual([address])
  })

  const SEND = 'Send a transaction?'
  const wrap = { ...weth.call('deposit'), value: numberToHex(ONE) }
  await shows('call', request('eth_sendTransaction', wrap), SEND, [weth.address, feeAddress], (page) =>
    expect(page.getByText(/Fee about\s+0\.\d+\s+ETH/)).toBeInViewport(),
  )

  const batch = { chainId: '0x7a69', calls: [wrap, ...swap(ONE, 1900n * ONE, address)] }
  await shows('swap', request('wallet_sendCalls', batch), 'Make 3 calls?', [
    /You pay\s*−\s*1 ETH/,
    /You get\s*\+\s*1974\.\d+ UNI-V2/,
    /can take\s+up to 1 WETH/,
    /Buys at least\s*1900 UNI-V2/,
  ])

  const unlimited = token.call('approve', router.address, maxUint256)
  await shows('unlimited', request('eth_sendTransaction', unlimited), 'Give a spending right?', [
    'Unlimited spending right',
    'all your UNI-V2',
    router.address,
  ])

  const failing = request('eth_sendTransaction', token.call('transfer', PAYEE, ONE))
  await shows('failing', failing, SEND, ['Send 1 UNI-V2', /would fail.*ds-math-sub-underflow/s], (page) =>
    expect(page.getByRole('button', { name: 'Confirm' })).toBeDisabled(),
  )

  const permitting = request(
    'eth_signTypedData_v4',
    address,
    permit(token.address, address, router.address, 250n * ONE),
  )
  await shows('permit', permitting, 'Give a spending right?', [
    'up to 250 UNI-V2',
    /deadline\s*4102444800\s*\(.*(2099|2100)/,
  ])

  const safe = await deploySafe(client, '1.5.0', address)
  const safeCalls = packed([{ to: PAYEE, value: ONE }, safe.call('addOwnerWithThreshold', PAYEE, 2n)])
  const owning = request('eth_signTypedData_v4', address, safeTx(safe.address, multiSend('1.5.0', safeCalls)))
  await shows('safe', owning, 'Sign a Safe transaction?', [
    'who controls the Safe',
    /It pays\s*−1 ETH/,
    '2. Add an owner',
    /Needs\s*1 signature/,
  ])

  const network = { chainId: '0x539', chainName: 'Second', rpcUrls: ['http://127.0.0.1:1/rpc'] }
  await shows('add-network', request('wallet_addEthereumChain', network), 'Add a network?', [
    'chain 1337',
    network.rpcUrls[0],
  ])

  const asset = { type: 'ERC20', options: { address: token.address, symbol: 'USDC' } }
  expect(await request('wallet_watchAsset', asset)).toBe(true)
  await shows('watch-asset', null, 'Add a token?', ['The site calls it USDC', 'UNI-V2'])

  await test.step('a deceptive message is shown for what it is, and Escape rejects it', async () => {
    const signing = request('personal_sign', `<b>Hello</b>\u202e!${'\n'.repeat(200)}I owe you 5 ETH`, address)
    const page = await user.sees('Sign a message?')
    await expect(page.locator('main')).toContainText('<b>Hello</b>⟨U+202E⟩!')
    await expect(page.getByText('I owe you 5 ETH')).toBeInViewport({ ratio: 1 })
    await looksRight(page, 'message')
    await expect(page.getByRole('button', { name: 'Reject' })).toBeEnabled()
    await page.keyboard.press('Escape')
    await refused(signing, 4001)
  })

  await test.step('a sign-in for another site is refused, and one for this site is signed', async () => {
    const signIn = (domain) =>
      createSiweMessage({ domain, uri: origin, nonce: 'abcdefgh', address, chainId: 31337, version: '1' })
    await refused(request('personal_sign', signIn('bank.example'), address), 4100, 'a sign-in for another site')
    const message = signIn(new URL(origin).host)
    const signing = request('personal_sign', message, address)
    const page = await user.sees('Sign in?')
    await expect(page.locator('main')).toContainText('this page uses http')
    await looksRight(page, 'sign-in')
    await tabTo(page, 'button', 'Sign in')
    await page.keyboard.press('Enter')
    expect(await client.verifySiweMessage({ message, signature: await signing })).toBe(true)
  })

  await test.step('the list of connected sites revokes', async () => {
    const { page } = await openPopup(extension, 'sites')
    await expect(page.getByRole('heading', { name: origin })).toBeVisible()
    await looksRight(page, 'sites')
    await tabTo(page, 'button', `Disconnect ${origin}`)
    await page.keyboard.press('Enter')
    await expect(page.getByText('No site is connected')).toBeVisible()
    expect(await request('eth_accounts')).toEqual([])
  })
})

test("a remedy is for the request's account and network, and the review notices it", async ({
  extension,
  anvil: { client },
  second,
  wallet: { address, feeAddress },
  user,
  visit,
}) => {
  async function fund(value: bigint) {
    await client.setBalance({ address: feeAddress, value })
    await client.mine({ blocks: 1 })
  }
  const { page: site, request } = await visit('shop')
  expect(await user.approves(site.evaluate(() => window.ethereum.enable()))).toEqual([address])
  await fund(0n)
  const paying = request('eth_sendTransaction', { to: PAYEE, value: numberToHex(ONE) })
  const page = await user.sees('Send a transaction?')
  await expect(page.getByRole('button', { name: 'Confirm' })).toBeDisabled()

  const { selectedId } = await extension.ask('wallet.state')
  await extension.ask('accounts.create', { name: 'Savings', choice: CLASSICAL_CHOICE })
  await extension.ask('networks.save', { name: 'Second', rpcUrl: second.url, chainId: 1337 })
  await extension.ask('networks.select', { chainId: 1337 })
  await expect(page.locator('main')).toContainText(/switches the wallet to\s+Account 1\s+on\s+Local/)
  await looksRight(page, 'blocked')
  const opening = extension.context.waitForEvent('page')
  await page.getByRole('button', { name: 'Refill the fee address' }).click()
  await expect((await opening).getByRole('heading', { level: 1 })).toContainText('Refill')
  await expect.poll(() => extension.ask('wallet.state')).toMatchObject({ selectedId, network: { chainId: 31337 } })

  await fund(ONE)
  await user.answers(paying, 'Send a transaction?', 'Confirm')
  await expect.poll(() => client.getBalance({ address: PAYEE })).toBe(ONE)
})
