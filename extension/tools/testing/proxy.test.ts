import { afterAll, beforeEach, expect, it } from 'vitest'
import { startAnvil } from './anvil.ts'
import { gate, startProxy } from './proxy.ts'

const anvil = await startAnvil()
const proxy = await startProxy(anvil.url)
const post = (body) => fetch(proxy.url, { method: 'POST', body: JSON.stringify(body) })
const call = (method, id = 1) => ({ jsonrpc: '2.0', id, method })

beforeEach(() => {
  proxy.hook = undefined
  proxy.requests.length = 0
})
afterAll(() => Promise.all([proxy.stop(), anvil.stop()]))

it('records and hooks each member of a batch', async () => {
  proxy.hook = async ({ method }, forward) => {
    if (method === 'eth_chainId') return { result: `${(await forward()).result}0` }
  }
  expect(await (await post([call('eth_chainId', 7), call('net_version', 8)])).json()).toEqual([
    { jsonrpc: '2.0', id: 7, result: '0x7a690' },
    { jsonrpc: '2.0', id: 8, result: '31337' },
  ])
  expect(proxy.requests.map(({ method }) => method)).toEqual(['eth_chainId', 'net_version'])
})

it('gives any HTTP answer', async () => {
  proxy.hook = () => ({ status: 429, headers: { 'retry-after': '2' }, body: 'slow down' })
  const response = await post(call('eth_chainId'))
  expect([response.status, response.headers.get('retry-after'), await response.text()]).toEqual([429, '2', 'slow down'])
})

it('cuts before or after the node has acted', async () => {
  const height = await anvil.client.getBlockNumber()
  proxy.hook = () => 'cut'
  await expect(post(call('evm_mine'))).rejects.toThrow()
  expect(await anvil.client.getBlockNumber()).toBe(height)
  proxy.hook = (_request, forward) => forward().then(() => 'cut')
  await expect(post(call('evm_mine'))).rejects.toThrow()
  expect(await anvil.client.getBlockNumber()).toBe(height + 1n)
})

it('holds a request until its gate opens', async () => {
  const height = await anvil.client.getBlockNumber()
  const hold = gate()
  proxy.hook = hold.wait
  const answer = post(call('evm_mine'))
  await hold.reached
  expect(await anvil.client.getBlockNumber()).toBe(height)
  hold.open()
  await answer
  expect(await anvil.client.getBlockNumber()).toBe(height + 1n)
})
