import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

export type ProxiedRequest = {
  method: string
  params: ReturnType<typeof JSON.parse>
  path: string
  headers: IncomingHttpHeaders
}
type RpcAnswer = { result?: ReturnType<typeof JSON.parse>; error?: { code: number; message: string; data?: unknown } }
type HttpAnswer = { status: number; headers?: Record<string, string>; body?: string }

/** A JSON-RPC result or error, a raw HTTP answer, or 'cut' to drop the connection. */
export type Answer = RpcAnswer | HttpAnswer | 'cut'

/**
 * Decides one request. Returning nothing passes it on. `forward()` sends it to the node, at most once, and gives the
 * node's answer. To delay or hold, await something before or after it.
 */
export type Hook = (
  request: ProxiedRequest,
  forward: () => Promise<RpcAnswer>,
) => Answer | void | Promise<Answer | void>

/**
 * A JSON-RPC proxy on loopback that stages a faulty node. `hook` and `target` may be changed at any time. Each member
 * of a batch is recorded and hooked alone; an HTTP answer or a cut for one of them stands for the whole batch.
 */
export async function startProxy(target: string, { hook = undefined as Hook | undefined, cors = true, port = 0 } = {}) {
  const server = createServer(async (incoming, response) => {
    if (cors) {
      response.setHeader('access-control-allow-origin', '*')
      response.setHeader('access-control-allow-headers', 'authorization, content-type')
      response.setHeader('access-control-expose-headers', '*')
    }
    // Chromium silently repeats a request when a reused connection is cut, which would hide the fault.
    response.setHeader('connection', 'close')
    if (incoming.method !== 'POST') return void response.writeHead(incoming.method === 'OPTIONS' ? 204 : 405).end()
    let body
    try {
      body = JSON.parse(await text(incoming))
    } catch {
      return void response.writeHead(400).end()
    }
    const calls = [body].flat()
    const answers = await Promise.all(calls.map((call) => decide(call, incoming.url ?? '/', incoming.headers)))
    const fault = answers.find((answer) => answer === 'cut' || 'status' in answer)
    if (fault) return fail(response, fault as HttpAnswer | 'cut')
    const replies = answers.map((answer, i) => ({ jsonrpc: '2.0', ...(answer as RpcAnswer), id: calls[i].id }))
    response.writeHead(200, { 'content-type': 'application/json' })
    response.end(JSON.stringify(Array.isArray(body) ? replies : replies[0]))
  })

  async function decide(call, path: string, headers: IncomingHttpHeaders): Promise<Answer> {
    const request = { method: call.method, params: call.params ?? [], path, headers }
    proxy.requests.push(request)
    let forwarded: Promise<RpcAnswer> | undefined
    const forward = () => (forwarded ??= ask(proxy.target, { ...call, method: request.method, params: request.params }))
    try {
      return (await proxy.hook?.(request, forward)) ?? (await forward())
    } catch (error) {
      // A stopped node looks the same through the proxy as without it. Any other error is a bug in the hook.
      if (error instanceof NodeDown) return 'cut'
      throw error
    }
  }

  await once(server.listen(port, '127.0.0.1'), 'listening')
  const address = server.address() as AddressInfo
  const proxy = {
    url: `http://127.0.0.1:${address.port}/`,
    port: address.port,
    target,
    hook,
    requests: [] as ProxiedRequest[],
    /** The recorded requests for one method. */
    calls: (method: string): ProxiedRequest[] => proxy.requests.filter((request) => request.method === method),
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
  return proxy
}

export type Proxy = Awaited<ReturnType<typeof startProxy>>

/** A promise that the test opens: a hook awaits `wait()` to hold a request, and `reached` says that one is held. */
export function gate() {
  let open!: () => void
  let reach!: () => void
  const opened = new Promise<void>((resolve) => (open = resolve))
  const reached = new Promise<void>((resolve) => (reach = resolve))
  function wait() {
    reach()
    return opened
  }
  return { wait, reached, open }
}

class NodeDown extends Error {}

async function ask(url: string, call: object): Promise<RpcAnswer> {
  try {
    const headers = { 'content-type': 'application/json' }
    const { result, error } = await (await fetch(url, { method: 'POST', headers, body: JSON.stringify(call) })).json()
    return error ? { error } : { result }
  } catch (cause) {
    throw new NodeDown('The node behind the proxy gave no answer.', { cause })
  }
}

function fail(response: ServerResponse, fault: HttpAnswer | 'cut') {
  if (fault === 'cut') response.destroy()
  else response.writeHead(fault.status, fault.headers).end(fault.body)
}
