import { encodeErrorResult, parseAbi } from 'viem'
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { startProxy } from '../../tools/testing/proxy.ts'
import { memoryArea } from '../../tools/testing/wallet.ts'
import { createBudget, pausesIn } from './budget.ts'
import { explain } from './node-errors.ts'
import { connect } from './node.ts'
import { revertReason } from './reverts.ts'

let node
let elsewhere
beforeEach(async () => {
  elsewhere = await startProxy('', { hook: () => ({ result: '0x1' }) })
  node = await startProxy(elsewhere.url)
})
afterEach(() => Promise.all([node.stop(), elsewhere.stop()]))

const failure = (options = {}) =>
  connect(node.url, { retryDelaysMs: [1, 1], ...options })
    .getChainId()
    .then(() => 'none', explain)

it('N2 waits as long as Retry-After says, then goes on', async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout')
  node.hook = () => (node.requests.length === 1 ? { status: 429, headers: { 'retry-after': '2' } } : undefined)
  expect(await failure()).toBe('none')
  expect(timers).toHaveBeenCalledWith(expect.any(Function), 2000)
  timers.mockRestore()
})

it('N2 gives up after a bounded number of attempts, and at once if told to wait long', async () => {
  node.hook = () => ({ status: 429 })
  expect(await failure()).toContain('is limiting requests')
  expect(node.requests).toHaveLength(3)
  node.hook = () => ({ status: 429, headers: { 'retry-after': '3600' } })
  expect(await failure()).toContain('is limiting requests')
  expect(node.requests).toHaveLength(4)
})

it('N2 times out when there is no answer', async () => {
  node.hook = () => new Promise(() => {})
  expect(await failure({ timeoutMs: 50 })).toContain('did not answer in time')
})

it('says so when the answer is a web page', async () => {
  node.hook = () => ({ status: 200, body: '<html>Sign in to the Wi-Fi</html>' })
  expect(await failure()).toContain('not JSON-RPC')
})

it('follows no redirect', async () => {
  node.hook = () => ({ status: 307, headers: { location: elsewhere.url } })
  expect(await failure()).toContain('cannot be reached')
  expect(elsewhere.requests).toEqual([])
})

it('fetches no URL that a contract names', async () => {
  const to = '0x1111111111111111111111111111111111111111'
  const abi = parseAbi(['error OffchainLookup(address, string[], bytes, bytes4, bytes)'])
  const data = encodeErrorResult({ abi, args: [to, [elsewhere.url], '0x', '0x12345678', '0x'] })
  node.hook = () => ({ error: { code: 3, message: 'execution reverted', data } })
  await expect(connect(node.url).call({ to, data: '0x1234' })).rejects.toThrow()
  expect(elsewhere.requests).toEqual([])
})

it('holds back every client of one budget for as long as Retry-After says, in seconds or as a date', async () => {
  for (const retryAfter of ['3600', new Date(Date.now() + 3600_000).toUTCString()]) {
    const area = memoryArea()
    node.requests.length = 0
    node.hook = () => ({ status: 429, headers: { 'retry-after': retryAfter } })
    expect(await failure({ budget: createBudget(pausesIn(area)) })).toContain('is limiting requests')
    node.hook = undefined
    expect(await failure({ budget: createBudget(pausesIn(area)) })).toContain('is limiting requests')
    expect(node.requests).toHaveLength(1)
  }
})

it('asks again when the node lacks a block, and then calls it behind', async () => {
  const behind = { error: { code: -32000, message: 'header not found' } }
  node.hook = () => (node.requests.length < 6 ? behind : undefined)
  expect(await failure()).toBe('none')
  node.hook = () => behind
  expect(await failure()).toContain('does not have the block yet')
})

const R = encodeErrorResult({ abi: parseAbi(['error Error(string)']), args: ['shop closed'] })
const SAYS = 'the contract says “shop closed”'
it.each([
  ['geth and Erigon', { code: 3, message: 'execution reverted: shop closed', data: R }, SAYS],
  ['Besu', { code: -32000, message: 'Execution reverted', data: R }, SAYS],
  ['a node that gives only text', { code: -32000, message: 'execution reverted: shop closed' }, SAYS],
  ['Nethermind', { code: -32015, message: 'VM execution error.', data: `Reverted ${R}` }, SAYS],
  ['Nethermind, as text', { code: -32015, message: 'VM execution error.', data: 'revert: shop closed' }, SAYS],
  ['Nethermind, bare', { code: -32015, message: 'VM execution error.', data: 'revert' }, 'gives no reason'],
  ['Nethermind, out of gas', { code: -32015, message: 'VM execution error.', data: 'Out of gas' }, 'Out of gas'],
  ['Hardhat', { code: -32603, message: 'Internal error', data: { message: 'Error', data: R } }, SAYS],
  ['a gateway', { code: 3, message: 'execution reverted', data: { originalError: { data: R } } }, SAYS],
])('reads a revert as %s sends it', async (_, error, reason) => {
  node.hook = () => ({ error })
  const call = connect(node.url).request({ method: 'eth_call', params: [{}, 'latest'] })
  expect(await call.catch(revertReason)).toContain(reason)
})
