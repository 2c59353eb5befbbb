import fc from 'fast-check'
import { expect, test } from 'vitest'
import { DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { emptyWallet, PASSWORD, PAYEE, testChain } from '../../tools/testing/wallet.ts'
import { MAX_PER_SITE, PATIENCE } from './desk.ts'
import { METHODS } from './methods.ts'
import { READ_METHODS } from './reads.ts'
import { NOTE } from './test/data.ts'
import { deployMarket } from './test/market.ts'
import { connectedSite, ORIGIN, siteOf } from './test/site.ts'

const refused = (request: Promise<unknown>, code: number, text = '') =>
  expect(request).rejects.toMatchObject({ code, message: expect.stringContaining(text) })

test('a wallet that is not set up tells a site so', async () => {
  const site = siteOf(emptyWallet())
  expect(await site.request('eth_accounts')).toEqual([])
  await refused(site.request('eth_chainId'), 4900, 'no network yet')
})

test('a permission belongs to one origin, hides while locked, and ends when revoked', async () => {
  const { site, user, address } = await connectedSite()
  for (const origin of ['http://shop.example', 'https://shop.example:8443', 'https://www.shop.example']) {
    const other = siteOf(user, { origin })
    expect([await other.request('eth_accounts'), await other.request('wallet_getPermissions')]).toEqual([[], []])
    await refused(other.request('personal_sign', 'hello', address), 4100)
  }
  expect(await site.request('wallet_getPermissions')).toMatchObject([
    { invoker: ORIGIN, caveats: [{ value: [address] }] },
  ])

  await user.ask('wallet.lock')
  expect(await site.request('eth_accounts')).toEqual([])
  await expect(user.ask('dapps.sites')).rejects.toThrow(/locked/i)
  const again = site.start('eth_requestAccounts')
  await again.waiting()
  await user.ask('wallet.unlock', { password: PASSWORD })
  expect(await user.ask('dapps.queue')).toEqual([])
  expect(await again.result).toEqual([address])

  const open = await site.open('personal_sign', 'hello', address)
  await site.request('wallet_revokePermissions', { eth_accounts: {} })
  await refused(open.result, 4100)
  expect(await user.ask('dapps.sites')).toEqual([])
})

test("a site cannot reach or recognise the wallet's other accounts", async () => {
  const { site, user, address, feeAddress } = await connectedSite()
  await user.ask('accounts.create', { name: 'Savings', choice: DEFAULT_CHOICE })
  const savings = (await user.account()).address
  expect(await site.request('eth_accounts')).toEqual([address])
  const answers = [savings, feeAddress, PAYEE].map((from) => site.request('personal_sign', 'hello', from))
  for (const answer of answers) await refused(answer, 4100, 'This account is not connected to this site.')

  for (const request of [
    ['eth_sendTransaction', { to: savings }],
    ['eth_signTypedData_v4', address, { ...NOTE, domain: { verifyingContract: savings } }],
  ]) {
    const { id, review, reject } = await site.open(...request)
    expect(review.blocker.text).toContain("one of the wallet's own accounts")
    await expect(user.ask('dapps.approve', { id, previewId: review.preview?.id })).rejects.toThrow('own accounts')
    expect(await reject()).toMatchObject({ code: 4001 })
  }
})

test('a site can neither fill the queue nor come back after two dismissals without a click', async () => {
  const { site, user, address } = await connectedSite()
  const requests = Array.from({ length: MAX_PER_SITE }, () => site.start('personal_sign', 'hello', address))
  await Promise.all(requests.map(({ waiting }) => waiting()))
  await refused(site.request('personal_sign', 'hello', address), -32002)
  await refused(siteOf(user, { origin: 'https://frame.example' }).request('eth_requestAccounts'), -32002)
  await user.ask('dapps.reject', { ids: requests.map(({ id }) => id) })

  const unasked = siteOf(user, { gesture: false })
  const second = await unasked.open('personal_sign', 'hello', address)
  second.leave()
  await expect.poll(() => user.ask('dapps.queue')).toEqual([])
  await refused(unasked.request('personal_sign', 'hello', address), 4001, 'after a click')
  expect((await site.review('personal_sign', 'hello', address)).text).toBe('hello')
  user.skip(PATIENCE.forMs)
  expect((await unasked.review('personal_sign', 'hello', address)).text).toBe('hello')
})

test("a site's node is contacted only once approved, and never replaces a known one", async () => {
  const { site, user, node } = await connectedSite()
  const other = await testChain({ chainId: 1337, deploy: false })
  const chain = { chainId: '0x539', chainName: 'Other', rpcUrls: [other.node.url] }
  expect(await site.request('wallet_addEthereumChain', { ...chain, chainId: '0x7a69' })).toBeNull()
  expect((await user.ask('wallet.state')).network.rpcUrl).toBe(node.url)
  for (const url of ['http://node.example', 'https://a.example@b.example', 'javascript:1', 'file:///x', 7]) {
    await refused(site.request('wallet_addEthereumChain', { ...chain, rpcUrls: [url] }), -32602, 'rpcUrls')
  }

  const lying = await site.open('wallet_addEthereumChain', { ...chain, chainId: '0x53a', chainName: 'ethereum' })
  expect(lying.review.warnings[0].text).toContain('You have a network of this name already')
  expect(other.node.requests).toEqual([])
  await expect(lying.approve()).rejects.toThrow('This node serves chain 1337, not chain 1338')
  await lying.reject()
  expect(await site.approved('wallet_addEthereumChain', chain)).toBeNull()
  expect(await site.request('eth_chainId')).toBe('0x539')
})

test('a site hears at once that a token was offered, and the token is named by its contract', async () => {
  const { site, user, client } = await connectedSite()
  const { address } = (await deployMarket(client)).token
  const asset = { type: 'ERC20', options: { address, symbol: 'USDC', decimals: 6 } }
  const declined = await site.open('wallet_watchAsset', asset)
  expect(await declined.result).toBe(true)
  await declined.reject()
  expect((await user.overview()).tokens).toEqual([])

  const { review, result, approve } = await site.open('wallet_watchAsset', asset)
  expect(await result).toBe(true)
  expect(review.warnings[0].text).toContain('The site calls it USDC with 6 decimals')
  await approve()
  expect((await user.wallet.dapps.desk.get()).requests).toEqual([])
  expect((await user.overview()).tokens).toMatchObject([{ token: { address, symbol: 'UNI-V2', decimals: 18 } }])
})

test('what a blocked review waits for takes two requests to read, and shows a refill', async () => {
  const { site, user, client, node, feeAddress } = await connectedSite()
  async function fund(value: bigint) {
    await client.setBalance({ address: feeAddress, value })
    await client.mine({ blocks: 1 })
  }
  await fund(0n)
  const { id, review } = await site.open('eth_sendTransaction', { to: PAYEE, value: '0x1' })
  expect(review.blocker.code).toBe('fee')
  const look = async () => (await user.ask('dapps.circumstances', { id })).own
  const before = await look()
  await fund(0n)
  node.requests.length = 0
  expect(await look()).toBe(before)
  expect(node.requests).toHaveLength(2)
  await fund(10n ** 18n)
  expect(await look()).not.toBe(before)
})

test('only reads reach the node, and its errors do not name it', async () => {
  const { site, node } = await connectedSite()
  node.requests.length = 0
  const methods = ['eth_sendRawTransaction', 'anvil_setBalance', 'debug_traceCall', 'eth_subscribe', 'eth_sign']
  for (const method of [...methods, 'eth_signTransaction', 'constructor']) await refused(site.request(method), 4200)
  expect(node.requests).toEqual([])
  node.hook = () => ({ error: { code: -32000, message: `see ${node.url}key at 127.0.0.1` } })
  await expect(site.request('eth_blockNumber')).rejects.toMatchObject({ code: -32000, message: 'see … at …' })
  node.hook = () => 'cut'
  await expect(site.request('eth_blockNumber')).rejects.toThrow(/^The wallet's node did not answer. Try again.$/)
})

test('whatever the params, a method answers, asks the user, or names what is wrong', async () => {
  const { site, user, address } = await connectedSite()
  const methods = Object.keys(METHODS).filter((name) => !READ_METHODS.includes(name) && !/revoke|getTrans/.test(name))
  const leaf = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(address, PAYEE, '0x7a69', '0x', 'ERC20', NOTE))
  const keys = fc.constantFrom(...'from to data input value gas type chainId calls id capabilities options'.split(' '))
  const fields = fc.dictionary(keys, leaf, { maxKeys: 4 })
  const param = fc.oneof(
    leaf,
    fields,
    fc.record({ chainId: fc.constant(31337), calls: fc.array(fc.oneof(leaf, fields)) }),
  )
  const codes = new Set()
  const check = async (method, params) => {
    user.skip(1000)
    const { waiting, leave } = site.start(method, ...params)
    const error = await waiting().then(
      () => null,
      (error) => error,
    )
    leave()
    codes.add(error?.code)
    expect(error?.code, error?.message).not.toBe(-32603)
  }
  const property = fc.asyncProperty(fc.constantFrom(...methods), fc.array(param, { maxLength: 3 }), check)
  await fc.assert(property, { seed: 6963, numRuns: 1500 })
  expect([...codes]).toEqual(expect.arrayContaining([undefined, -32602, 4100, 4200]))
})
