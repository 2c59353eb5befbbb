import { createPublicClient, encodeFunctionData, erc20Abi, http, numberToHex, zeroHash } from 'viem'
import { beforeAll, beforeEach, describe, expect, it } from 'vitest'
import { CLASSICAL, deploySupport, receiptOf, testAccount, withOneKeyStolen } from '../../../tools/testing/accounts.ts'
import { deployMock, deployOddToken } from '../../../tools/testing/odd-token.ts'
import { fromBehind, publicNode } from '../../../tools/testing/public-node.ts'
import { newDevice, version2Account } from '../../../tools/testing/v2.ts'
import { InputError } from '../../input/errors.ts'
import { operationTransaction } from '../../protocol/calldata.ts'
import { generateKeys } from '../../protocol/derive.ts'
import { checkPayment } from './check.ts'
import { CHOICE, newAddress, shopChain, tokenCall } from './test/support.ts'

const SHOP = newAddress()
const ORDER = { chainId: 31337, payee: SHOP, token: null, amount: 100n, confirmations: 1 }

let chain, buyer, support, paid
beforeAll(async () => {
  chain = await shopChain()
  support = await deploySupport(chain.anvil)
  buyer = await testAccount(chain.anvil, CHOICE)
  await support.coin.send('transfer', buyer.address, 10_000n)
  paid = await pay({ message: ' Café 17\n'.normalize('NFD') })
  return chain.stop
})
beforeEach(() => void (chain.proxy.hook = undefined))

const pay = (fields = {}, from = buyer) => from.pay({ receiver: SHOP, amount: 100n, ...fields })
const batch = async (...calls) => buyer.run(await buyer.batch(calls))
const check = (hash, more = {}) => checkPayment(chain.node, hash, { ...ORDER, ...more })
async function answer(hash, more = {}) {
  const { status, reason } = await check(hash, more)
  return status === 'paid' ? status : `${status}: ${reason}`
}

it('calls the expected payment paid, and gives what arrived', async () => {
  const { blockNumber, blockHash } = await receiptOf(chain.anvil, paid)
  const block = { number: blockNumber, hash: blockHash }
  const more = { payee: ` ${SHOP.toLowerCase()} `, payer: buyer.address, message: 'Café 17', amount: 99n }
  expect(await check(paid, { ...more, fromBlock: blockNumber })).toMatchObject({
    status: 'paid',
    block,
    payment: { transactionHash: paid, block, payer: buyer.address, token: null, amount: 100n, protection: 'enforced' },
  })
})

it.each([
  ['payee', { payee: newAddress() }],
  ['asset', { token: newAddress() }],
  ['amount', { amount: 101n }],
  ['message', { message: 'Café 1' }],
  ['payer', { payer: newAddress() }],
  ['too-old', { fromBlock: 10_000n }],
])('refuses a payment for its %s', async (reason, more) => {
  expect(await answer(paid, more)).toBe(`refused: ${reason}`)
})

it('lets one payment pay for one order, and each of two in a transaction for its own', async () => {
  const operations = [0n, 1n].map((i) => buyer.transfer({ receiver: SHOP, amount: 100n, nonce: buyer.nonce + i }))
  const sent = await Promise.all(operations.map(async (operation) => operationTransaction(await operation)))
  const hash = await support.relay.send('run', ...['to', 'data'].map((field) => sent.map((it) => it[field])))
  buyer.nonce += 2n
  const first = (await check(hash)).payment.id
  const second = (await check(hash, { used: [first] })).payment.id
  expect(await answer(hash, { used: new Set([first, second.toUpperCase()]) })).toBe('refused: used')
})

it('takes Full and Express payments of version 2 to a Twofold account, and no repayment', async () => {
  const [account, device] = [await version2Account(chain.client, { choice: CHOICE }), await newDevice()]
  const transfer = { kind: 'transfer', receiver: buyer.address, amount: 100n, message: 'a' }
  const full = await account.run(transfer, { terms: { slotChange: device.registration } })
  const express = await account.run(transfer, { device, terms: { repayment: 500n, payer: SHOP } })
  for (const { hash } of [full, express])
    expect(await answer(hash, { payee: buyer.address, message: 'a' })).toBe('paid')
  expect(await answer(express.hash)).toBe('refused: payee')
  const topped = await account.run(
    { ...transfer, receiver: SHOP, amount: 1n },
    { terms: { repayment: 99n, payer: SHOP } },
  )
  expect(await answer(topped.hash)).toBe('refused: amount')
})

it('adds up the plain calls of a batch, which has no message', async () => {
  const calls = [60n, 40n].map((value) => ({ to: SHOP, value }))
  const hash = await batch(...calls, { to: newAddress(), value: 5n }, { to: SHOP, value: 7n, data: '0x12345678' })
  expect((await check(hash)).payment).toMatchObject({ amount: 100n, message: null })
  expect(await answer(hash, { message: 'Café 17' })).toBe('refused: message')
})

it('refuses a copy of a true event from another contract, an ordinary transfer and a failed operation', async () => {
  const { topics, data } = (await receiptOf(chain.anvil, paid)).logs.at(-1)
  expect(await answer(await support.relay.send('emitLog', ...topics, data))).toBe('refused: look-alike')
  const beside = await batch(support.relay.call('emitLog', ...topics, data))
  expect(await answer(beside)).toBe('refused: payee')

  const mined = async (hash) => (await receiptOf(chain.anvil, await hash)).transactionHash
  expect(await answer(await mined(chain.client.sendTransaction({ to: SHOP, value: 100n })))).toBe(
    'refused: not-twofold',
  )
  const tooMuch = await operationTransaction(await buyer.transfer({ receiver: SHOP, amount: 10n ** 30n }))
  expect(await answer(await mined(buyer.broadcast(tooMuch)))).toBe('refused: reverted')
})

describe('tokens', () => {
  it('takes the named token only, whatever another reports', async () => {
    const fake = await deployOddToken(chain.client, buyer.address)
    const token = support.coin.address
    expect(await answer(await batch(tokenCall(fake, SHOP, 100n)), { token })).toBe('refused: asset')
    const hash = await batch(tokenCall(fake, SHOP, 900n), tokenCall(support.coin, SHOP, 100n))
    expect((await check(hash, { token })).payment).toMatchObject({ token, amount: 100n })
    expect(await answer(hash)).toBe('refused: asset')
  })

  it('counts what arrived of a token that keeps a fee or returns false, whatever became of other payees', async () => {
    const fickle = await deployMock(chain.client, 'FickleToken', buyer.address)
    const [token, other] = [fickle.address, newAddress()]
    await receiptOf(chain.anvil, await fickle.write.setFee([10n]))
    await receiptOf(chain.anvil, await fickle.write.decline([other, true]))
    const hash = await batch(tokenCall(fickle, other, 100n), tokenCall(fickle, SHOP, 100n))
    expect(await answer(hash, { token })).toBe('refused: amount')
    expect(await answer(hash, { token, amount: 90n })).toBe('paid')
    expect(await answer(hash, { token, amount: 1n, payee: other })).toBe('refused: declined')
  })

  it("counts no tokens that were taken back, that are another's, or that are an NFT's id", async () => {
    const { coin, deed } = support
    const [token, payee] = [coin.address, chain.client.account.address]
    await coin.send('approve', buyer.address, 1000n)
    const pull = (to) => ({
      to: token,
      data: encodeFunctionData({ abi: erc20Abi, functionName: 'transferFrom', args: [payee, to, 100n] }),
    })
    const roundTrip = await batch(tokenCall(coin, payee, 100n), pull(newAddress()))
    expect(await answer(roundTrip, { token, payee })).toBe('refused: declined')
    expect(await answer(await batch(pull(SHOP)), { token })).toBe('refused: payee')
    await deed.send('transferFrom', payee, buyer.address, 7n)
    const nft = await batch(deed.call('transferFrom', buyer.address, SHOP, 7n))
    expect(await answer(nft, { token: deed.address, amount: 1n })).toBe('refused: payee')
  })
})

it('asks for Enforced keys unless told otherwise, and never takes a false signature', async () => {
  const choice = { ...CHOICE, protection: 'anchored' }
  const [anchored, classical] = [await testAccount(chain.anvil, choice), await testAccount(chain.anvil, CLASSICAL)]
  const answers = (hash) =>
    Promise.all([{}, { protection: 'anchored' }, { protection: 'classical' }].map((it) => answer(hash, it)))
  const WEAK = 'refused: protection'
  expect(await answers(await pay({}, anchored))).toEqual([WEAK, 'paid', 'paid'])
  expect(await answers(await pay({}, classical))).toEqual([WEAK, WEAK, 'paid'])
  const theft = await anchored.transfer({ receiver: SHOP, amount: 100n })
  const stolen = await anchored.run(await withOneKeyStolen(theft, 'ecdsa', await generateKeys(choice)))
  expect(await answers(stolen)).toEqual(Array(3).fill('refused: invalid'))
})

describe('confirmations and reorgs', () => {
  it('waits for a block, for the confirmations and for finality', async () => {
    await chain.client.setAutomine(false)
    const hash = await buyer.broadcast(
      await operationTransaction(await buyer.transfer({ receiver: SHOP, amount: 100n })),
    )
    buyer.nonce++
    expect(await answer(hash)).toBe('pending: unmined')
    await chain.mine(2)
    await chain.client.setAutomine(true)
    expect(await check(hash, { confirmations: 3 })).not.toHaveProperty('payment')
    expect(await answer(hash, { confirmations: 3 })).toBe('pending: confirmations')
    await chain.mine()
    expect(await answer(hash, { confirmations: 3 })).toBe('paid')
    expect(await answer(hash, { confirmations: 'finalized' })).toBe('pending: confirmations')
    await chain.mine(64)
    expect(await answer(hash, { confirmations: 'finalized' })).toBe('paid')
  })

  it('tells a reorg from a node that is behind, and keeps the id of a payment that runs again', async () => {
    const undo = await chain.fork()
    const operation = await buyer.transfer({ receiver: SHOP, amount: 100n })
    const hash = await buyer.run(operation)
    const { block: seen, payment } = await check(hash)
    const receipt = await chain.client.request({ method: 'eth_getTransactionReceipt', params: [hash] })
    chain.proxy.hook = fromBehind(Number(seen.number) - 1)
    expect(await answer(hash, { seen })).toBe('unknown: node-error')

    chain.proxy.hook = undefined
    await undo()
    buyer.nonce--
    await chain.mine(2)
    expect(await check(hash, { seen })).toMatchObject({ status: 'reorged', block: seen })
    expect(await answer(hash)).toBe('unknown: not-found')
    chain.proxy.hook = ({ method }) => (method === 'eth_getTransactionReceipt' ? { result: receipt } : undefined)
    expect(await answer(hash)).toBe('reorged: block-replaced')

    chain.proxy.hook = undefined
    expect(await answer(await buyer.run(operation), { seen, used: [payment.id] })).toBe('refused: used')
  })

  it('counts no blocks of another fork as confirmations', async () => {
    const next = numberToHex((await receiptOf(chain.anvil, paid)).blockNumber + 2n)
    chain.proxy.hook = async ({ method, params }, forward) =>
      method === 'eth_getBlockByNumber' && params[0] === next
        ? { result: { ...(await forward()).result, parentHash: zeroHash } }
        : undefined
    expect(await answer(paid, { confirmations: 2 })).toBe('paid')
    expect(await answer(paid, { confirmations: 3 })).toBe('unknown: node-error')
  })
})

describe('a faulty node gives unknown, and never a refusal', () => {
  it('on another chain, or claiming to be', async () => {
    expect(await answer(paid, { chainId: 1 })).toBe('unknown: wrong-chain')
    chain.proxy.hook = ({ method }) => (method === 'eth_chainId' ? { result: '0x1' } : undefined)
    expect(await answer(paid, { chainId: 1 })).toBe('unknown: wrong-chain')
  })

  it("that has pruned the payer's keys", async () => {
    const error = { code: 4444, message: 'pruned history unavailable' }
    chain.proxy.hook = ({ method }) => (method === 'eth_getLogs' ? { error } : undefined)
    expect(await answer(paid)).toBe('unknown: unchecked')
  })

  it.each(['cut', { result: null }, { result: {} }])('that answers %j from any request on', async (fault) => {
    chain.proxy.requests.length = 0
    await check(paid)
    for (let good = chain.proxy.requests.length - 1; good >= 0; good--) {
      let served = 0
      chain.proxy.hook = () => (served++ < good ? undefined : fault)
      expect((await check(paid)).status, `after ${good}`).toBe('unknown')
    }
  })
})

it("reads a public endpoint that lags and refuses old logs, through viem's own client", async () => {
  chain.proxy.hook = publicNode(chain.anvil.url, { perSecond: 1000, logsKept: 4 })
  const client = createPublicClient({ transport: http(chain.proxy.url) })
  expect((await checkPayment(client, paid, { ...ORDER, confirmations: 12 })).status).toBe('paid')
})

it.each([
  [{ asset: SHOP }, 'no option "asset"'],
  [{ token: undefined }, "token's address"],
  [{ chainId: undefined }, 'chain id'],
  [{ payee: `eip155:1:${SHOP}` }, 'for chain 1'],
  [{ amount: 0n }, 'above 0'],
  [{ amount: 1.5 }, 'bigint'],
  [{ message: undefined }, 'message is empty'],
  [{ message: ' ' }, 'message is empty'],
  [{ message: 'a', token: SHOP }, 'carries no message'],
  [{ payer: undefined }, "payer's address"],
  [{ confirmations: 0 }, 'confirmations'],
  [{ confirmations: undefined }, 'confirmations'],
  [{ protection: 'Enforced!' }, 'least protection'],
  [{ used: [zeroHash] }, 'by its id'],
  [{ seen: { number: '5', hash: zeroHash } }, 'earlier answer'],
])("throws for a slip in the shop's own arguments: %o", async (slip, words) => {
  const error = await check(paid, slip).catch((error) => error)
  expect(error).toBeInstanceOf(InputError)
  expect(error.message).toContain(words)
})
