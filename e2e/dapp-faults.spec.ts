import { numberToHex, parseEther, stringToHex } from 'viem'
import { NOTE } from '../extension/background/dapps/test/data.ts'
import { DEFAULT_CHOICE } from '../extension/core/protocol/choice.ts'
import { refused } from './dapp/sites.ts'
import { expect, test } from './dapp/test.ts'
import { fundSelected, PAYEE, popupOf } from './support/popup.ts'

const ONE = parseEther('1')

/** From now on the page notes the provider's events. Gives a function that reads them. */
async function recordEvents(page) {
  await page.evaluate(() => {
    window.events = []
    for (const name of ['accountsChanged', 'chainChanged'])
      window.ethereum.on(name, (value) => window.events.push([name, value]))
  })
  return () => page.evaluate(() => window.events)
}

test('requests are understood in every form that sites send, and stay tied to their account and chain', async ({
  extension,
  anvil,
  second,
  wallet: { address, accountId },
  user,
  visit,
}) => {
  const { client } = anvil
  const { page, origin, request } = await visit('shop')
  const signTyped = (data) => request('eth_signTypedData_v4', address, data)
  await extension.ask('networks.save', { name: 'Second', rpcUrl: second.url, chainId: 1337 })

  await test.step('D5: before connecting, the account is out of reach', async () => {
    expect(await request('eth_accounts')).toEqual([])
    await refused(request('eth_sendTransaction', { from: address, to: PAYEE }), 4100)
    await refused(request('personal_sign', '0x00', address), 4100)
    await refused(signTyped(NOTE), 4100)
    await refused(request('wallet_sendCalls', { chainId: '0x7a69', calls: [{ to: PAYEE }] }), 4100)
    expect(user.windows()).toEqual([])
    await user.approves(request('eth_requestAccounts'))
  })

  await test.step('D1: chain id forms', async () => {
    for (const chainId of ['0x7a69', '31337', 31337]) {
      await extension.ask('networks.select', { chainId: 1337 })
      await user.approves(request('wallet_switchEthereumChain', { chainId }))
      expect(await request('eth_chainId')).toBe('0x7a69')
      const signature = await user.approves(signTyped({ ...NOTE, domain: { ...NOTE.domain, chainId } }))
      expect(await client.verifyTypedData({ address, ...NOTE, signature })).toBe(true)
    }
    await refused(request('wallet_switchEthereumChain', { chainId: '0x53a' }), 4902)
    await refused(
      signTyped({ ...NOTE, domain: { chainId: 1337 } }),
      -32602,
      'is 1337, but the wallet is on chain 31337',
    )
  })

  await test.step('D2: personal_sign variants', async () => {
    const hex = stringToHex('hello')
    async function signs(params: string[], message, shown?: string) {
      const signing = request('personal_sign', ...params)
      const look = (window) => expect(window.getByText(shown, { exact: true })).toBeVisible()
      const signature = await (shown ? user.answers(signing, 'Sign a message?', 'Sign', look) : user.approves(signing))
      expect(await client.verifyMessage({ address, message, signature })).toBe(true)
    }
    await signs([hex, address], 'hello', 'hello')
    await signs([address, hex], 'hello')
    await signs(['hello', address], 'hello')
    await signs([PAYEE, address], { raw: PAYEE })
    await signs(['0xff00fe', address], { raw: '0xff00fe' }, '0xff00fe')
  })

  await test.step('D3: typed data variants', async () => {
    const note = (amount, rest = {}) => ({ ...NOTE, message: { text: 'hello', amount, ...rest } })
    const accepted = (amount: bigint, signature) => client.verifyTypedData({ address, ...note(amount), signature })
    for (const data of [note(1000), JSON.stringify(note('1000')), note('0x3e8')]) {
      expect(await accepted(1000n, await user.approves(signTyped(data)))).toBe(true)
    }
    const large = 2n ** 53n + 1n
    const signature = await user.answers(
      signTyped(note(`${large}`, { gift: 'A free NFT' })),
      'Sign data?',
      'Sign',
      async (window) => {
        await expect(window.locator('main')).toContainText(`${large}`)
        await expect(window.locator('main')).not.toContainText('A free NFT')
      },
    )
    expect([await accepted(large, signature), await accepted(large - 1n, signature)]).toEqual([true, false])
    await refused(signTyped(note('ten')), -32602, 'message.amount')
  })

  await test.step('D4: a sparse transaction', async () => {
    const sparse = { from: address.toLowerCase(), to: PAYEE, input: '0xc0ffee00' }
    await refused(request('eth_sendTransaction', { ...sparse, data: '0x00' }), -32602, 'data and input differ')
    await refused(request('eth_sendTransaction', { data: '0x6000' }), 4200, 'cannot create contracts')
    const hash = await user.answers(
      request('eth_sendTransaction', sparse),
      'Send a transaction?',
      'Confirm',
      (window) =>
        expect(window.locator('main')).toContainText(
          /0xc0ffee00.*ML-DSA-65 \+ ECDSA.*Enforced.*The chain itself checks/s,
        ),
    )
    expect((await client.waitForTransactionReceipt({ hash })).status).toBe('success')
    expect(await request('eth_getTransactionByHash', hash)).toMatchObject({
      to: PAYEE,
      input: '0xc0ffee00',
      value: '0x0',
    })
  })

  await test.step('D5: two tabs send at once, while the user changes account and network', async () => {
    const other = await visit('other')
    await user.approves(other.request('eth_requestAccounts'))
    const events = await recordEvents(page)
    const pay = (ether: bigint) => ({ to: PAYEE, value: numberToHex(ether * ONE) })
    const first = request('eth_sendTransaction', pay(1n))
    await user.waiting(1)
    const next = other.request('eth_sendTransaction', pay(2n))
    await user.waiting(2)
    await extension.ask('accounts.create', { name: 'Savings', choice: DEFAULT_CHOICE })
    await extension.ask('networks.select', { chainId: 1337 })
    await expect.poll(events).toEqual([['chainChanged', '0x539']])
    expect(await extension.ask('outbox.list', { accountId })).toEqual([])

    for (const [sending, asker, queue] of [
      [first, origin, /Request 1 of 2/],
      [next, other.origin, /^(?!.*Request)/s],
    ]) {
      const hash = await user.answers(sending, 'Send a transaction?', 'Confirm', async (window) => {
        await expect(window.locator('header')).toContainText(asker)
        await expect(window.locator('header')).toContainText(queue)
        await expect(window.locator('footer')).toContainText(/Account 1\s+on\s+Local/)
      })
      await client.waitForTransactionReceipt({ hash })
    }
    const balances = [
      client.getBalance({ address }),
      client.getBalance({ address: PAYEE }),
      second.client.getBalance({ address: PAYEE }),
    ]
    expect(await Promise.all(balances)).toEqual([7n * ONE, 3n * ONE, 0n])
  })

  await test.step("another account's fee address can pay", async () => {
    await extension.ask('networks.select', { chainId: 31337 })
    const { feeAddress: payer } = await fundSelected(extension, anvil)
    const sending = request('eth_sendTransaction', { to: PAYEE, value: '0x1' })
    const hash = await user.answers(sending, 'Send a transaction?', 'Confirm', async (window) => {
      await window.getByRole('button', { name: 'Choose who pays the fee' }).click()
      await window.getByLabel('Who pays the fee').selectOption(payer)
      await expect(popupOf(window).fact('Fee paid by')).toHaveText(payer)
    })
    expect(await client.waitForTransactionReceipt({ hash })).toMatchObject({
      from: payer.toLowerCase(),
      status: 'success',
    })
  })

  await test.step('D5: a second wallet keeps window.ethereum, and both are announced', async () => {
    await page.evaluate(() => {
      const detail = { info: { rdns: 'example.other' }, provider: (window.ethereum = { isOther: true }) }
      addEventListener('eip6963:requestProvider', () =>
        dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail })),
      )
    })
    const found = await page.evaluate(async () => {
      const all = []
      addEventListener('eip6963:announceProvider', ({ detail }) => all.push(detail))
      dispatchEvent(new Event('eip6963:requestProvider'))
      const accounts = await all[0].provider.request({ method: 'eth_accounts' })
      const icon = Object.assign(new Image(), { src: all[0].info.icon })
      await icon.decode()
      const own = { uuid: all[0].info.uuid, size: [icon.naturalWidth, icon.naturalHeight] }
      return { own, wallets: all.map(({ info }) => info.rdns), accounts, ethereum: window.ethereum }
    })
    expect(found).toEqual({
      // EIP-6963 asks for a UUID of version 4, and a square icon of at least 96 pixels.
      own: {
        uuid: expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/),
        size: [96, 96],
      },
      wallets: ['wallet.twofold', 'example.other'],
      accounts: [address],
      ethereum: { isOther: true },
    })
  })
})

test('a site outlives the worker, and its polling does not keep the wallet unlocked', async ({
  extension,
  anvil: { client },
  wallet: { address },
  user,
  visit,
}) => {
  const { page, request } = await visit('shop')
  await user.approves(request('eth_requestAccounts'))
  await expect.poll(user.windows).toEqual([])

  await test.step('L2: the worker dies while idle, and under an open approval', async () => {
    await extension.killWorker()
    expect(await request('eth_accounts')).toEqual([address])
    const sending = request('eth_sendTransaction', { to: PAYEE, value: numberToHex(ONE) })
    const hash = await user.answers(sending, 'Send a transaction?', 'Confirm', () => extension.killWorker())
    await client.waitForTransactionReceipt({ hash })
    expect(await request('eth_getTransactionReceipt', hash)).toMatchObject({ status: '0x1' })
    expect(await client.getBalance({ address: PAYEE })).toBe(ONE)
  })

  await test.step('L2: closing the window rejects, also for a new worker', async () => {
    const signing = request('personal_sign', 'hello', address)
    const window = await user.sees('Sign a message?')
    await extension.killWorker()
    await window.close()
    await refused(signing, 4001)
  })

  await test.step('L3: polling is not activity', async () => {
    await extension.ask('wallet.setAutoLock', { minutes: 2 })
    const blank = await extension.blank()
    const session = () =>
      blank.evaluate(async () => (await chrome.storage.session.get('vault.session'))['vault.session'])
    const before = await session()
    const events = await recordEvents(page)
    await extension.killWorker()
    for (const method of ['eth_chainId', 'eth_blockNumber', 'wallet_getPermissions', 'eth_requestAccounts'])
      await request(method)
    expect(await request('eth_accounts')).toEqual([address])
    expect((await session()).deadline).toBe(before.deadline)

    // Two minutes pass.
    const aged = { ...before, since: before.since - 120_000, deadline: before.deadline - 120_000 }
    await blank.evaluate((aged) => chrome.storage.session.set({ 'vault.session': aged }), aged)
    expect(await request('eth_accounts')).toEqual([])
    expect(await events()).toEqual([['accountsChanged', []]])
    expect((await extension.ask('wallet.state')).status).toBe('locked')
  })
})
