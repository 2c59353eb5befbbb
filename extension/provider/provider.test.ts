import { afterEach, expect, test, vi } from 'vitest'
import { createProvider } from './provider.ts'
import { ANSWER_EVENT, receive, REQUEST_EVENT, send } from './wire.ts'

afterEach(() => void vi.unstubAllGlobals())

const STATE = { accounts: ['0xabc'], chainId: '0x7a69' }
const UNSUPPORTED = { code: 4200, message: 'No.' }
const response = (id, result) => ({ id, jsonrpc: '2.0', result })

/** The provider in a page whose content script knows three methods. */
function inPage() {
  const page = new EventTarget()
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page))
  vi.stubGlobal('dispatchEvent', page.dispatchEvent.bind(page))
  const answer = (number, fields) => send(ANSWER_EVENT, number, JSON.stringify(fields))
  receive(REQUEST_EVENT, (number, text) => {
    const { method, params } = JSON.parse(text)
    const result = { eth_requestAccounts: STATE.accounts, eth_chainId: STATE.chainId, echo: params }[method]
    queueMicrotask(() => answer(number, result ? { result, state: STATE } : { error: UNSUPPORTED, state: STATE }))
  })
  const announce = async (chainId) => answer(0, { result: [], state: { ...STATE, chainId } })
  return { provider: createProvider(), announce }
}

test('enable, send and sendAsync answer in the shapes that older sites expect', async () => {
  const { enable, send, sendAsync } = inPage().provider
  expect(send({ id: 1, method: 'eth_accounts' })).toEqual(response(1, []))
  expect(await enable()).toEqual(['0xabc'])
  expect(await send('eth_chainId')).toEqual(response(undefined, '0x7a69'))
  expect(await send('echo', [1, 2])).toEqual(response(undefined, [1, 2]))
  await expect(send('other')).rejects.toMatchObject(UNSUPPORTED)

  const atOnce = ['eth_accounts', 'eth_coinbase', 'net_version'].map((method) => send({ method }).result)
  expect(atOnce).toEqual([['0xabc'], '0xabc', '31337'])
  expect(() => send({ method: 'eth_sendTransaction' })).toThrow('needs a callback')

  for (const call of [send, sendAsync]) {
    const calledBack = (payload) => new Promise((resolve) => call(payload, (...args) => resolve(args)))
    const [good, bad] = [
      { id: 1, method: 'eth_chainId' },
      { id: 'b', method: 'other' },
    ]
    const refusal = { id: 'b', jsonrpc: '2.0', error: UNSUPPORTED }
    expect(await calledBack(good)).toEqual([null, response(1, '0x7a69')])
    expect(await calledBack(bad)).toMatchObject([UNSUPPORTED, refusal])
    expect(await calledBack([bad, good, null])).toMatchObject([
      null,
      [refusal, response(1, '0x7a69'), { error: { code: -32600 } }],
    ])
  }
})

test('listeners are added and removed as on an EventEmitter, and isConnected follows the network', async () => {
  const { provider, announce } = inPage()
  expect(provider.isConnected()).toBe(true)
  await provider.enable()
  const heard = []
  const hear = (value) => heard.push(value)
  expect(provider.addListener('chainChanged', hear).on('connect', hear).on('disconnect', hear)).toBe(provider)
  expect(provider.removeAllListeners('disconnect')).toBe(provider)
  await announce(null)
  expect(provider.isConnected()).toBe(false)
  await announce('0x1')
  expect(provider.removeAllListeners()).toBe(provider)
  await announce('0x2')
  expect(heard).toEqual([{ chainId: '0x1' }, '0x1'])
})
