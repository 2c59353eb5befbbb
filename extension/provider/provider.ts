import { legacyCalls, type LegacyCalls } from './legacy.ts'
import { ANSWER_EVENT, CODES, receive, REQUEST_EVENT, rpcError, send, type Answer, type SiteState } from './wire.ts'

type Listener = (value: unknown) => void

/** EIP-1193. It runs among the page's own scripts, so nothing that it does or says is trusted. */
export interface Provider extends LegacyCalls {
  isTwofold: true
  request(call: { method: string; params?: unknown }): Promise<unknown>
  /** False only once the wallet has said that it has no network. It says nothing about accounts. */
  isConnected(): boolean
  on(event: string, listener: Listener): Provider
  addListener(event: string, listener: Listener): Provider
  once(event: string, listener: Listener): Provider
  removeListener(event: string, listener: Listener): Provider
  off(event: string, listener: Listener): Provider
  removeAllListeners(event?: string): Provider
}

/** JSON has no bigint. Hex is what both transactions and typed data take. */
function withBigints(_key: string, value: unknown): unknown {
  if (typeof value !== 'bigint') return value
  return value < 0n ? `${value}` : `0x${value.toString(16)}`
}

export function createProvider(): Provider {
  const waiting = new Map<number, (answer: Answer) => void>()
  let listeners: { event: string; listener: Listener; once: boolean }[] = []
  let state: SiteState | undefined
  let requests = 0

  function emit(event: string, value: unknown): void {
    const due = listeners.filter((entry) => entry.event === event)
    listeners = listeners.filter((entry) => !(entry.once && due.includes(entry)))
    // Each in a task of its own, so that one which throws stops nothing else.
    for (const { listener } of due) queueMicrotask(() => listener(value))
  }

  function update(next: SiteState): void {
    const before = state
    const { chainId, accounts } = (state = next)
    if (chainId && !before?.chainId) emit('connect', { chainId })
    if (!before) return
    if (chainId && chainId !== before.chainId) emit('chainChanged', chainId)
    if (!chainId && before.chainId) emit('disconnect', rpcError({ code: 1013, message: 'Twofold has no network.' }))
    if (accounts.join() !== before.accounts.join()) emit('accountsChanged', [...accounts])
  }

  receive(ANSWER_EVENT, (number, json) => {
    const answer = JSON.parse(json) as Answer
    if (answer.state) update(answer.state)
    waiting.get(number)?.(answer)
    waiting.delete(number)
  })

  const provider: Provider = {
    ...legacyCalls(
      (call) => provider.request(call),
      () => state,
    ),
    isTwofold: true,
    isConnected: () => state?.chainId !== null,
    request: (call) =>
      new Promise((resolve, reject) => {
        let text: string
        try {
          text = JSON.stringify({ method: call.method, params: call.params }, withBigints)
        } catch {
          const message = 'A request is an object with a method and params that can be written as JSON.'
          return reject(rpcError({ code: CODES.invalidRequest, message }))
        }
        waiting.set(++requests, (answer) =>
          'error' in answer ? reject(rpcError(answer.error)) : resolve(answer.result),
        )
        send(REQUEST_EVENT, requests, text)
      }),
    on: (event, listener) => (listeners.push({ event, listener, once: false }), provider),
    addListener: (event, listener) => provider.on(event, listener),
    once: (event, listener) => (listeners.push({ event, listener, once: true }), provider),
    removeListener(event, listener) {
      const last = listeners.findLast((entry) => entry.event === event && entry.listener === listener)
      listeners = listeners.filter((entry) => entry !== last)
      return provider
    },
    off: (event, listener) => provider.removeListener(event, listener),
    removeAllListeners(event) {
      listeners = listeners.filter((entry) => event !== undefined && entry.event !== event)
      return provider
    },
  }
  return provider
}
