import { maxUint256, numberToHex, parseEther } from 'viem'
import { expect, test } from 'vitest'
import { mined, PAYEE } from '../../tools/testing/wallet.ts'
import { deployMarket } from './test/market.ts'
import { connectedSite, siteOf } from './test/site.ts'

const ONE = parseEther('1')
const batch = (calls, rest = {}) => ({ version: '2.0.0', chainId: '0x7a69', atomicRequired: true, calls, ...rest })
const paying = (call, value = ONE) => ({ ...call, value: numberToHex(value) })
const changesOf = ({ changes }) => changes.map(({ asset, amount }) => [asset?.token.symbol ?? 'ETH', amount])

async function statusBecomes(site, id: string, status: number) {
  const read = () => site.request('wallet_getCallsStatus', id)
  await expect.poll(read, { interval: 20, timeout: 30_000 }).toMatchObject({ status })
  return read()
}

test('the review of calls says what moves, what is given away and what will fail', async () => {
  const { site, client, address, node } = await connectedSite()
  const { weth, token, router, quote, swap } = await deployMarket(client)
  const out = await quote(ONE)
  const wrap = paying(weth.call('deposit'), 3n * ONE)

  const review = await site.review('wallet_sendCalls', batch([wrap, ...swap(ONE, 1900n * ONE, address)]))
  expect(changesOf(review)).toEqual([
    ['ETH', -3n * ONE],
    ['WETH', 2n * ONE],
    ['UNI-V2', out],
  ])
  expect(review.calls.map(({ title }) => title)).toEqual([
    'Deposit or wrap ETH',
    'Give a spending right for WETH',
    'Swap tokens',
  ])
  expect(review.calls[2].fields.slice(0, 3)).toEqual([
    { name: 'Sells', value: '1 WETH' },
    { name: 'Buys at least', value: '1900 UNI-V2' },
    { name: 'Recipient', value: address },
  ])
  expect(review.rights).toMatchObject([{ contract: weth.address, spender: router.address, limit: { amount: ONE } }])

  const stolen = await site.review('wallet_sendCalls', batch([wrap, ...swap(3n * ONE, 0n, PAYEE)]))
  expect(changesOf(stolen)).toEqual([['ETH', -3n * ONE]])

  const greedy = await site.open('wallet_sendCalls', batch([wrap, ...swap(ONE, out + 1n, address)]))
  expect(greedy.review.blocker.text).toMatch(/Call 3 of 3 .*INSUFFICIENT_OUTPUT_AMOUNT/)
  await greedy.reject()

  node.hook = ({ method }) =>
    method === 'eth_simulateV1' ? { error: { code: -32601, message: 'no such method' } } : undefined
  const blind = await site.review('eth_sendTransaction', token.call('approve', PAYEE, maxUint256))
  expect(blind).toMatchObject({ changes: null, blocker: null, rights: [{ limit: 'unlimited' }] })
  expect(blind.warnings[0].text).toContain('This node has no eth_simulateV1')
  const { id } = await site.approved('wallet_sendCalls', batch([wrap, ...swap(ONE, out, address)]))
  await statusBecomes(site, id, 200)
  expect(await token.read('balanceOf', address)).toBe(out)
  expect(node.calls('eth_sendRawTransaction')).toHaveLength(1)
})

test.each([1, 2])(
  'a contract that serves ordinary addresses only is found out before version %i signs',
  async (version) => {
    const { site, user, client } = await connectedSite({ version })
    const mint = { to: `0x${'77'.repeat(20)}`, data: '0x1249c58b' }
    // require(tx.origin == msg.sender)
    await client.setCode({ address: mint.to, bytecode: '0x3233146009575f5ffd5b00' })
    await client.mine({ blocks: 1 })
    for (const nonce of [0, 1]) {
      const { id, review, reject } = await site.open('wallet_sendCalls', batch([paying({ to: PAYEE }), mint]))
      expect(review.blocker?.text, `nonce ${nonce}`).toMatch(/^Call 2 of 2 would fail.*ordinary addresses only/)
      await expect(user.ask('dapps.approve', { id, previewId: review.preview.id })).rejects.toThrow()
      await reject()
      await statusBecomes(site, (await site.approved('wallet_sendCalls', batch([paying({ to: PAYEE })]))).id, 200)
    }
  },
)

test('an account without code or ETH can try calls, whatever gas price the site names', async () => {
  const { site, client, address } = await connectedSite()
  const { token } = await deployMarket(client)
  await client.setBalance({ address, value: 0n })
  const call = { from: address.toLowerCase(), ...token.call('approve', PAYEE, 1n) }
  async function tryCalls() {
    for (const fees of [{}, { gasPrice: '0xffffffffff' }, { maxFeePerGas: '0xffffffffff', nonce: '0x9' }]) {
      expect(BigInt(await site.request('eth_call', { ...call, ...fees }, 'latest'))).toBe(1n)
      expect(BigInt(await site.request('eth_estimateGas', { ...call, ...fees }))).toBeGreaterThan(21_000n)
    }
    const refused = site.request('eth_call', { ...call, ...token.call('transfer', PAYEE, 1n) }, 'latest')
    await expect(refused).rejects.toMatchObject({ code: 3, data: expect.stringMatching(/^0x08c379a0/) })
  }
  await tryCalls()
  const hash = await site.approved('eth_sendTransaction', { ...call, gas: await site.request('eth_estimateGas', call) })
  expect((await client.waitForTransactionReceipt({ hash })).status).toBe('success')
  expect(await client.getCode({ address })).toBeDefined()
  await tryCalls()
})

test.each([1, 2])(
  'a hash of version %i leads to the outcome, also after a speed-up or a cancellation',
  async (version) => {
    const { site, user, client, address, feeAddress } = await connectedSite({ version })
    const { weth } = await deployMarket(client)
    await client.setAutomine(false)
    const receiptOf = (hash) => site.request('eth_getTransactionReceipt', hash)
    async function replaced(kind: string) {
      const hash = await site.approved('eth_sendTransaction', paying(weth.call('deposit')))
      expect(await receiptOf(hash)).toBeNull()
      const transaction = await site.request('eth_getTransactionByHash', hash)
      expect(transaction).toMatchObject({ hash, from: address, to: weth.address, input: '0xd0e30db0', blockHash: null })
      await user.confirm({ kind, entryId: (await user.rows())[0].id })
      await client.mine({ blocks: 1 })
      await expect(client.getTransactionReceipt({ hash })).rejects.toThrow()
      const receipt = await receiptOf(hash)
      expect(JSON.stringify([transaction, receipt]).toLowerCase()).not.toContain(feeAddress.slice(2).toLowerCase())
      return receipt
    }
    const logs = [{ address: weth.address.toLowerCase() }]
    expect(await replaced('speedUp')).toMatchObject({ status: '0x1', from: address, to: weth.address, logs })
    expect(await replaced('cancel')).toMatchObject({ status: '0x0', logs: [] })
    expect(await weth.read('balanceOf', address)).toBe(ONE)
  },
)

test('a batch is atomic, has a status that only its site can read, and its id is used once', async () => {
  const { site, user, client, address, node } = await connectedSite()
  const { weth, quote, swap } = await deployMarket(client)
  expect(await site.request('wallet_getCapabilities', address, ['0x7a69', '0x539'])).toEqual({
    '0x7a69': { atomic: { status: 'supported' } },
  })
  const pay = paying({ to: PAYEE })
  expect(await site.approved('wallet_sendCalls', batch([pay, pay], { id: 'rent' }))).toEqual({ id: 'rent' })
  expect(await statusBecomes(site, 'rent', 200)).toMatchObject({ atomic: true, receipts: [{ status: '0x1' }] })
  const other = siteOf(user, { origin: 'https://other.example', tabId: 2 })
  await expect(other.request('wallet_getCallsStatus', 'rent')).rejects.toMatchObject({ code: 5730 })

  for (const [request, code] of [
    [batch([pay], { id: 'rent' }), 5720],
    [batch([pay], { chainId: '0x539' }), 5710],
    [batch([pay], { capabilities: { paymasterService: {} } }), 5700],
    [batch(Array(501).fill(pay)), 5740],
    [batch([]), -32602],
    [batch([{ data: '0x00' }]), 4200],
    [batch([pay, { to: address }]), 4100],
  ]) {
    await expect(site.request('wallet_sendCalls', request)).rejects.toMatchObject({ code })
  }

  const tight = async () =>
    site.open('wallet_sendCalls', batch([paying(weth.call('deposit')), ...swap(ONE, await quote(ONE), address)]))
  async function movePrice() {
    for (const call of [{ ...weth.call('deposit'), value: ONE }, ...swap(ONE, 0n, PAYEE)]) await mined(client, call)
  }
  const beforeSigning = await tight()
  await movePrice()
  expect(await statusBecomes(site, (await beforeSigning.approve()).id, 400)).toMatchObject({ receipts: [] })

  const afterSigning = await tight()
  node.hook = ({ method }) => (method === 'eth_sendRawTransaction' ? movePrice() : undefined)
  const { receipts } = await statusBecomes(site, (await afterSigning.approve()).id, 500)
  expect(receipts).toMatchObject([{ status: '0x0', logs: [] }])
  expect(await client.getBalance({ address })).toBe(8n * ONE)
})

test('one approval pays once, and only for the review that was shown last', async () => {
  const { site, user, client, address, node } = await connectedSite()
  const { id, review, result } = await site.open('eth_sendTransaction', paying({ to: PAYEE }))
  const previewId = (await user.ask('dapps.review', { id })).preview.id
  await expect(user.ask('dapps.approve', { id, previewId: review.preview.id })).rejects.toThrow('out of date')
  const clicks = await Promise.allSettled([1, 2].map(() => user.ask('dapps.approve', { id, previewId })))
  expect(clicks.map(({ status }) => status)).toEqual(['fulfilled', 'rejected'])
  await client.waitForTransactionReceipt({ hash: await result })
  expect(await client.getBalance({ address })).toBe(9n * ONE)
  expect(node.calls('eth_sendRawTransaction')).toHaveLength(1)
})

test('version 2 runs a Full and then an Express batch, counts them, and shows the site only the logs of its calls', async () => {
  const { site, client, address } = await connectedSite({ version: 2 })
  const { weth } = await deployMarket(client)
  const gas = []
  for (const count of ['0x1', '0x2']) {
    const { id } = await site.approved('wallet_sendCalls', batch([paying(weth.call('deposit')), paying({ to: PAYEE })]))
    expect(await site.request('eth_getTransactionCount', address, 'pending')).toBe(count)
    const { receipts } = await statusBecomes(site, id, 200)
    expect(receipts).toMatchObject([{ status: '0x1', logs: [{ address: weth.address.toLowerCase() }] }])
    expect(await site.request('eth_getTransactionCount', address, 'latest')).toBe(count)
    gas.push(Number(receipts[0].gasUsed))
  }
  expect(gas[1]).toBeLessThan(gas[0] / 5)
  expect(await weth.read('balanceOf', address)).toBe(2n * ONE)
})
