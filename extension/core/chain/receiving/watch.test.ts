import { readFileSync } from 'node:fs'
import { createPublicClient, http } from 'viem'
import { beforeAll, beforeEach, expect, it } from 'vitest'
import { CLASSICAL, deploySupport, receiptOf, testAccount } from '../../../tools/testing/accounts.ts'
import { deployOddToken } from '../../../tools/testing/odd-token.ts'
import { fromBehind, publicNode } from '../../../tools/testing/public-node.ts'
import { version2Account } from '../../../tools/testing/v2.ts'
import { decodeCursor, encodeCursor } from './cursor.ts'
import { CHOICE, newAddress, shopChain, tokenCall } from './test/support.ts'
import { DeepReorgError, watchPayments } from './watch.ts'

const NOTHING = { reorged: [], received: [], refused: [], unknown: [] }

let chain, buyer, support, payee, fromBlock
beforeAll(async () => {
  chain = await shopChain()
  support = await deploySupport(chain.anvil)
  buyer = await testAccount(chain.anvil, CHOICE)
  await support.coin.send('transfer', buyer.address, 10_000n)
  await buyer.pay()
  return chain.stop
})
beforeEach(async () => {
  chain.proxy.hook = undefined
  payee = newAddress()
  fromBlock = (await chain.client.getBlockNumber()) + 1n
})

const pay = (amount, from = buyer) => from.pay({ receiver: payee, amount })
const batch = async (...calls) => buyer.run(await buyer.batch(calls))
const amounts = ({ received }) => received.map(({ amount }) => amount)
const options = (more) => ({
  chainId: 31337,
  payee,
  confirmations: 1,
  overlap: 4,
  pollingInterval: 1,
  fromBlock,
  ...more,
})

/** Each call of the result is one look. */
function watch(more = {}, client = chain.node) {
  const updates = watchPayments(client, options(more))
  return async () => (await updates.next()).value
}

it('reports transfers, batches and listed tokens once, and nothing that only looks like them', async () => {
  const { coin, relay } = support
  const fake = await deployOddToken(chain.client, buyer.address)
  const { topics, data } = (await receiptOf(chain.anvil, await pay(1n))).logs.at(-1)
  await batch({ to: payee, value: 2n }, tokenCall(coin, payee, 3n), tokenCall(fake, payee, 90n))
  await relay.send('emitLog', ...topics, data)
  await coin.send('transfer', payee, 91n)
  await pay(0n)
  const second = await version2Account(chain.client, { choice: CHOICE })
  await second.run(
    { kind: 'batch', calls: [tokenCall({ address: null }, payee, 4n)] },
    { terms: { repayment: 92n, payer: payee } },
  )
  await pay(93n, await testAccount(chain.anvil, CLASSICAL))

  const look = watch({ tokens: [coin.address] })
  const update = await look()
  expect(update).toMatchObject({ problem: null, caughtUp: true, unknown: [] })
  expect(update.received.map(({ amount, token }) => [amount, token])).toEqual([
    [1n, null],
    [2n, null],
    [3n, coin.address],
    [4n, null],
  ])
  expect(update.refused).toMatchObject([{ reason: 'protection', payment: { amount: 93n, protection: 'classical' } }])
  expect(await look()).toMatchObject(NOTHING)
})

it('reports a payment to a Twofold account once, before and after the account exists', async () => {
  const shop = await testAccount(chain.anvil, CHOICE)
  payee = shop.address
  await pay(1n)
  await shop.pay()
  await pay(2n)
  expect(amounts(await watch()())).toEqual([1n, 2n])
})

it('starts at the next block, waits for confirmations, and goes on from a cursor with no gap or repeat', async () => {
  await pay(90n)
  const resume = (cursor) => watch({ fromBlock: undefined, confirmations: 2, cursor })()
  const start = await resume(null)
  await pay(1n)
  await pay(2n)
  const first = await resume(start.cursor)
  expect([amounts(start), amounts(first)]).toEqual([[], [1n]])
  await chain.mine(10)
  const second = await resume(first.cursor)
  expect(amounts(second)).toEqual([2n])
  expect(JSON.parse(second.cursor).noted).toEqual([])
  expect(await resume(second.cursor)).toMatchObject({ ...NOTHING, problem: null })
  expect(amounts(await resume(first.cursor))).toEqual([2n])
})

it('finds a payment that a node from behind left out of its logs', async () => {
  await pay(1n)
  const behind = fromBehind(Number(fromBlock) - 1)
  chain.proxy.hook = (request, forward) => (request.method === 'eth_getLogs' ? behind(request, forward) : undefined)
  const { cursor, received } = await watch()()
  chain.proxy.hook = undefined
  await chain.mine(10)
  expect([received, amounts(await watch({ cursor })())]).toEqual([[], [1n]])
})

it.each([
  ['while it runs', (look) => look],
  ['while it is stopped', (_look, cursor) => watch({ cursor })],
])('takes back a payment that a reorg undid %s, and reports it again when it runs again', async (_when, go) => {
  const undo = await chain.fork()
  const operation = await buyer.transfer({ receiver: payee, amount: 1n })
  const transactionHash = await buyer.run(operation)
  const first = watch()
  const { received, cursor } = await first()
  await undo()
  buyer.nonce--
  const look = go(first, cursor)
  expect(await look()).toMatchObject({ ...NOTHING, problem: expect.stringContaining('behind') })
  await chain.mine(2)
  expect(await look()).toMatchObject({ ...NOTHING, reorged: [{ id: received[0].id, transactionHash }] })
  await buyer.run(operation)
  expect(await look()).toMatchObject({
    ...NOTHING,
    received: [{ id: received[0].id, block: { number: fromBlock + 2n } }],
  })
})

it('throws if the chain changed below what it reads again', async () => {
  const undo = await chain.fork()
  await chain.mine(6)
  const { cursor } = await watch()()
  await undo()
  await chain.mine(7)
  await expect(watch({ cursor })()).rejects.toThrow(DeepReorgError)
})

it('names a payment that it cannot judge once, goes on, and reports it when it can', async () => {
  const transactionHash = await pay(1n)
  await pay(2n, await testAccount(chain.anvil, CHOICE))
  await chain.mine(10)
  const error = { code: 4444, message: 'pruned history unavailable' }
  chain.proxy.hook = ({ method, params }) =>
    method === 'eth_getLogs' && BigInt(params[0].fromBlock) < fromBlock ? { error } : undefined
  const look = watch()
  expect(await look()).toMatchObject({
    unknown: [{ transactionHash, reason: 'unchecked' }],
    received: [{ amount: 2n }],
  })
  const later = await look()
  expect(later).toMatchObject(NOTHING)
  chain.proxy.hook = undefined
  expect(amounts(await watch({ cursor: later.cursor })())).toEqual([1n])
})

it('skips no block that the node has pruned, and reads no node of another chain', async () => {
  await pay(1n)
  await chain.mine(10)
  const error = { code: 4444, message: 'pruned history unavailable' }
  chain.proxy.hook = ({ method }) => (/Logs|Receipts/.test(method) ? { error } : undefined)
  const look = watch()
  expect(await look()).toMatchObject({
    ...NOTHING,
    caughtUp: false,
    problem: expect.stringContaining(`block ${fromBlock}`),
  })
  chain.proxy.hook = ({ method }) => (method === 'eth_chainId' ? { result: '0x1' } : undefined)
  expect(await look()).toMatchObject({ ...NOTHING, problem: expect.stringContaining('serves chain 1') })
  chain.proxy.hook = undefined
  expect(amounts(await look())).toEqual([1n])
})

it('reads receipts from a node that refuses a search without an address, in steps, and open blocks only once', async () => {
  await chain.mine(110)
  await pay(1n)
  const error = { code: -32701, message: 'Please specify an address in your request' }
  chain.proxy.hook = ({ method, params }) => (method === 'eth_getLogs' && !params[0].address ? { error } : undefined)
  const look = watch()
  expect(await look()).toMatchObject({ ...NOTHING, caughtUp: false, problem: null })
  expect(await look()).toMatchObject({ received: [{ amount: 1n }], caughtUp: true })
  chain.proxy.requests.length = 0
  await look()
  expect(chain.proxy.calls('eth_getBlockReceipts')).toEqual([])
})

it('reports each payment once on an endpoint that lags, limits, caps ranges and drops requests, with restarts', async () => {
  const endpoint = publicNode(chain.anvil.url, { perSecond: Infinity, logsKept: 1000 })
  let count = 0
  chain.proxy.hook = (request, forward) => {
    const [{ fromBlock, toBlock } = {}] = request.params
    if (++count % 37 === 0) return count % 2 ? 'cut' : { status: 429 }
    if (toBlock - fromBlock > 3) return { error: { code: -32602, message: 'block range is too wide' } }
    return endpoint(request, forward)
  }
  const client = createPublicClient({ transport: http(chain.proxy.url, { retryCount: 0 }) })
  const [sent, found] = [[1n, 2n, 3n, 4n, 5n], []]
  let cursor = null
  for (let round = 0; round < 30 && (round < 10 || found.length < sent.length); round++) {
    if (round < sent.length) await pay(sent[round])
    await chain.mine()
    const update = await watch({ cursor }, client)()
    expect([update.reorged, update.refused]).toEqual([[], []])
    found.push(...amounts(update))
    cursor = update.cursor
  }
  expect(found.sort()).toEqual(sent)
})

it('ends on its signal, without waiting for the next look', async () => {
  const controller = new AbortController()
  const updates = watchPayments(chain.node, options({ pollingInterval: 3_600_000, signal: controller.signal }))
  await updates.next()
  const waiting = updates.next()
  controller.abort()
  expect((await waiting).done).toBe(true)
})

it('opens a released cursor, and refuses one that is damaged, newer, or for another payee or chain', async () => {
  const cursor = readFileSync(new URL('../../../tools/testing/fixtures/v2/watch-cursor.json', import.meta.url), 'utf8')
  payee = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed'
  const position = decodeCursor(cursor, { chainId: 31337, payee })
  expect(position).toMatchObject({ next: 37n, noted: [{ block: { number: 40n }, unknown: false }] })
  expect(encodeCursor(position)).toBe(cursor.trim())
  for (const [more, words] of [
    [{ cursor: '' }, 'damaged'],
    [{ cursor: cursor.slice(0, -20) }, 'damaged'],
    [{ cursor: cursor.replace('"37"', '"-37"') }, 'damaged'],
    [{ cursor: cursor.replace('"version":1', '"version":2') }, 'newer release'],
    [{ cursor, payee: newAddress() }, `for payments to ${payee}`],
    [{ cursor, chainId: 1 }, 'on chain 31337'],
    [{ token: payee }, 'no option "token"'],
  ])
    await expect(watch(more)()).rejects.toThrow(words)
})
