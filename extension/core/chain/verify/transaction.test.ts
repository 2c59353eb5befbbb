import {
  createPublicClient,
  decodeFunctionData,
  encodeFunctionData,
  http,
  keccak256,
  numberToHex,
  pad,
  parseEther,
  stringToHex,
  toEventSelector,
  zeroHash,
} from 'viem'
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { accountAbi } from '../../../../contracts/dist/abi.ts'
import { ModuleLoadError } from '../../../../wasm/errors.ts'
import * as wasm from '../../../../wasm/index.ts'
import {
  ANCHORED,
  checksThat,
  CLASSICAL,
  deploySupport,
  receiptOf,
  RECEIVER,
  testAccount,
  withOneKeyStolen,
} from '../../../tools/testing/accounts.ts'
import { startAnvil, type Anvil } from '../../../tools/testing/anvil.ts'
import { startProxy } from '../../../tools/testing/proxy.ts'
import { operationTransaction } from '../../protocol/calldata.ts'
import { generateKeys } from '../../protocol/derive.ts'
import { transferHashOfBytes } from '../../protocol/hashes.ts'
import { signHash } from '../../protocol/signatures.ts'
import { signerOf } from '../../protocol/signer.ts'
import { deployContracts } from '../deploy.ts'
import { connect } from '../node.ts'
import { verifyTransaction } from './index.ts'

vi.mock('../../../../wasm/index.ts', { spy: true })

let anvil: Anvil
let support
beforeAll(async () => {
  anvil = await startAnvil()
  await deployContracts(anvil.client)
  support = await deploySupport(anvil)
  return anvil.stop
})

const verify = (hash, client = anvil.client) => verifyTransaction(client, hash, null, { networkName: 'Local' })
const relayed = (...calls) =>
  support.relay.send(
    'run',
    calls.map(({ to }) => to),
    calls.map(({ data }) => data),
  )

async function proxied(hook) {
  const proxy = await startProxy(anvil.url, { hook })
  onTestFinished(proxy.stop)
  return connect(proxy.url, { retryDelaysMs: [] })
}

async function expectAnswer(hash, verdict, reason, client?) {
  const result = await verify(hash, client)
  expect(result).toMatchObject({ verdict, reason, operations: [], summary: expect.stringContaining('Local') })
  return result
}

/** The account's transfer, signed with `message` in place of its own and for `sender` in place of the account. */
async function rawTransfer(account, { sender = account.address, message = '0x' }) {
  const { data } = await operationTransaction(await account.transfer())
  const [nonce, receiver, amount, , auth] = decodeFunctionData({ abi: accountAbi, data }).args
  const fields = { chainId: 31337n, nonce, sender, receiver, amount, algorithm: 'ECDSA', mode: 'single', message }
  const { ecdsa } = await signHash(transferHashOfBytes(fields), signerOf(account.signer))
  const item = accountAbi.find(({ name }) => name === 'transfer')
  const abi = [{ ...item, inputs: item.inputs.with(3, { type: 'bytes' }) }]
  const encoded = encodeFunctionData({
    abi,
    args: [nonce, receiver, amount, message, { ...auth, ecdsaSignature: ecdsa }],
  })
  const hash = await account.broadcast({ to: sender, data: data.slice(0, 10) + encoded.slice(10) })
  expect((await receiptOf(anvil, hash)).status).toBe('success')
  return hash
}

describe('N13 a distinct answer for', () => {
  test('an unknown hash', async () => {
    expect((await expectAnswer(keccak256('0x'), 'unknown', 'not-found')).summary).toContain('chain 31337')
  })

  test('a pending transaction, which is valid once it is mined', async () => {
    const account = await testAccount(anvil, CLASSICAL)
    await anvil.client.setAutomine(false)
    onTestFinished(() => anvil.client.setAutomine(true))
    const hash = await account.broadcast(await operationTransaction(await account.transfer()))
    await expectAnswer(hash, 'unknown', 'pending')
    await anvil.client.mine({ blocks: 1 })
    expect(await verify(hash)).toMatchObject({ verdict: 'valid', block: { confirmations: 1n } })
  })

  test('a plain transfer, a deposit, and an operation sent to an account that does not exist', async () => {
    const [created, absent] = [await testAccount(anvil, CLASSICAL), await testAccount(anvil, CLASSICAL)]
    await created.pay()
    const lost = await operationTransaction(await absent.transfer({ nonce: 1n }))
    for (const transaction of [{ to: RECEIVER, value: 1n }, { to: created.address, value: 1n }, lost]) {
      const { transactionHash } = await receiptOf(anvil, await anvil.client.sendTransaction(transaction))
      await expectAnswer(transactionHash, 'not-twofold', 'no-operation')
    }
  })

  test('a reverted operation', async () => {
    const account = await testAccount(anvil, CLASSICAL)
    const hash = await account.broadcast(
      await operationTransaction(await account.transfer({ amount: parseEther('101') })),
    )
    await receiptOf(anvil, hash)
    await expectAnswer(hash, 'unknown', 'reverted')
  })

  test("a real account's event, emitted again by another contract", async () => {
    const { logs } = await receiptOf(anvil, await (await testAccount(anvil, ANCHORED)).pay())
    const hash = await support.relay.send('emitLog', ...logs[1].topics, logs[1].data)
    expect((await expectAnswer(hash, 'not-twofold', 'look-alike')).lookAlikes).toEqual([support.relay.address])
  })

  test("a contract with an account's very code and storage, and a true signature, at another address", async () => {
    const account = await testAccount(anvil, CLASSICAL)
    await account.pay()
    const { address } = account
    const clone = '0x3333333333333333333333333333333333333333'
    await anvil.client.setCode({ address: clone, bytecode: await anvil.client.getCode({ address }) })
    await anvil.client.setBalance({ address: clone, value: parseEther('5') })
    for (let index = 0; index < 3; index++) {
      const value = await anvil.client.getStorageAt({ address, slot: numberToHex(index) })
      await anvil.client.setStorageAt({ address: clone, index, value })
    }
    await expectAnswer(await rawTransfer(account, { sender: clone }), 'not-twofold', 'look-alike')
  })

  test('a stopped node, through our client and through a plain one', async () => {
    const proxy = await startProxy(anvil.url)
    await proxy.stop()
    const url = `${proxy.url}secret-api-key`
    for (const client of [
      connect(url, { retryDelaysMs: [] }),
      createPublicClient({ transport: http(url, { retryCount: 0 }) }),
    ]) {
      expect((await expectAnswer(zeroHash, 'unknown', 'node-error', client)).summary).not.toContain('secret')
    }
  })
})

describe('what cannot be checked is neither valid nor invalid:', () => {
  let hash
  beforeAll(async () => {
    hash = await (await testAccount(anvil, ANCHORED)).pay()
  })

  test.each(['eth_getTransactionReceipt', 'eth_getBlockByNumber', 'eth_getLogs', 'eth_call'])(
    'a node that fails at %s',
    async (failing) => {
      const client = await proxied(({ method }) => (method === failing ? { status: 502, body: '<html>' } : undefined))
      expect(await verify(hash, client)).toMatchObject({ verdict: 'unknown', summary: expect.stringContaining('502') })
    },
  )

  test('a node that lags shows no anchor; only a different anchor is a failure', async () => {
    const answering = (result) => proxied(({ method }) => (method === 'eth_call' ? { result } : undefined))
    for (const result of ['0x', zeroHash]) expect((await verify(hash, await answering(result))).verdict).toBe('unknown')
    expect(checksThat('failed', (await verify(hash, await answering(pad('0x01')))).operations[0])).toEqual(['anchor'])
  })

  test('a WebAssembly module that does not load', async () => {
    vi.mocked(wasm.loadScheme).mockRejectedValueOnce(new ModuleLoadError('ml-dsa', null))
    expect(await verify(hash)).toMatchObject({
      verdict: 'unknown',
      summary: expect.stringContaining('could not be loaded'),
    })
    expect((await verify(hash)).verdict).toBe('valid')
  })

  test('N8 a payment that a reorganisation took back, even if the node keeps its receipt', async () => {
    const account = await testAccount(anvil, CLASSICAL)
    const id = await anvil.client.snapshot()
    const hash = await account.pay()
    const result = await anvil.client.request({ method: 'eth_getTransactionReceipt', params: [hash] })
    expect((await verify(hash)).verdict).toBe('valid')
    await anvil.client.revert({ id })
    await anvil.client.mine({ blocks: 2 })
    await expectAnswer(hash, 'unknown', 'not-found')
    const stale = await proxied(({ method }) => (method === 'eth_getTransactionReceipt' ? { result } : undefined))
    await expectAnswer(hash, 'unknown', 'pending', stale)
  })
})

test.each([
  ['0xff00c0', null],
  ['0x000041', '\0\0A'],
  [stringToHex('\ufeff\u202e<b>Miete</b> 🏠'), '\ufeff\u202e<b>Miete</b> 🏠'],
])('S1 a message of the bytes %s is valid and unchanged', async (messageBytes, message) => {
  const account = await testAccount(anvil, CLASSICAL)
  await account.pay()
  const result = await verify(await rawTransfer(account, { message: messageBytes }))
  expect(result).toMatchObject({ verdict: 'valid', operations: [{ message, messageBytes }] })
})

describe('batches', () => {
  test('S4 show the real recipients of ETH, tokens and NFTs', async () => {
    const { coin, deed, ticket } = support
    const account = await testAccount(anvil, ANCHORED)
    const [from, funder] = [account.address, anvil.client.account.address]
    await coin.send('approve', from, 9n)
    await deed.send('transferFrom', funder, from, 7n)
    await ticket.send('setApprovalForAll', from, true)
    const calls = [
      { to: RECEIVER, value: 3n },
      coin.call('transferFrom', funder, from, 9n),
      coin.call('transfer', RECEIVER, 4n),
      deed.call('safeTransferFrom', from, RECEIVER, 7n),
      ticket.call('safeBatchTransferFrom', funder, from, [1n, 2n], [5n, 6n], '0x'),
      ticket.call('safeTransferFrom', from, RECEIVER, 2n, 3n, '0x'),
    ]
    const { verdict, operations } = await verify(await account.run(await account.batch(calls)))
    expect(verdict).toBe('valid')
    expect(operations[0].calls).toMatchObject(calls)
    const [sent, received] = [
      { from, to: RECEIVER, certain: true },
      { from: funder, to: from, certain: true },
    ]
    expect(operations[0].transfers).toMatchObject([
      { ...sent, amount: 3n, contract: null },
      { ...received, amount: 9n, contract: coin.address },
      { ...sent, amount: 4n, contract: coin.address, token: { symbol: 'COIN', decimals: 18 } },
      { ...sent, amount: 1n, contract: deed.address, tokenId: 7n, token: { symbol: 'DEED' } },
      { ...received, amount: 5n, contract: ticket.address, tokenId: 1n },
      { ...received, amount: 6n, contract: ticket.address, tokenId: 2n },
      { ...sent, amount: 3n, contract: ticket.address, tokenId: 2n },
    ])
  })

  test("in one transaction keep their own transfers, and a wrapper's additions are not vouched for", async () => {
    const { coin, relay } = support
    const account = await testAccount(anvil, CLASSICAL)
    await coin.send('transfer', account.address, 100n)
    const pay = async (nonce, amount) =>
      operationTransaction(await account.batch([coin.call('transfer', RECEIVER, amount)], { nonce }))
    const topic = toEventSelector('Transfer(address,address,uint256)')
    const fake = relay.call('emitLog', topic, pad(account.address), pad(RECEIVER), pad('0x02'))
    const { operations } = await verify(await relayed(fake, await pay(0n, 1n), await pay(1n, 2n), fake))
    expect(operations.map(({ transfers }) => transfers)).toMatchObject([
      [{ contract: coin.address, amount: 1n, certain: true }],
      [
        { contract: coin.address, amount: 2n, certain: true },
        { contract: relay.address, amount: 2n, certain: false },
      ],
    ])
  })

  test('one invalid operation makes the transaction invalid, and foreign logs are ignored', async () => {
    const [honest, robbed] = [await testAccount(anvil, CLASSICAL), await testAccount(anvil, ANCHORED)]
    const { logs } = await receiptOf(anvil, await honest.pay())
    const imitation = support.relay.call('emitLog', ...logs[1].topics, logs[1].data)
    const outer = await robbed.batch([imitation, await operationTransaction(await honest.transfer())])
    const result = await verify(await robbed.run(await withOneKeyStolen(outer, 'ecdsa', await generateKeys(ANCHORED))))
    expect(result).toMatchObject({
      verdict: 'invalid',
      lookAlikes: [support.relay.address],
      operations: [
        { account: robbed.address, verdict: 'invalid' },
        { account: honest.address, verdict: 'valid' },
      ],
    })
  })
})
