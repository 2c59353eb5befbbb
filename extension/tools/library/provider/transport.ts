import type { Transport } from 'viem'
import type { NodeOptions } from '../../../core/chain/node.ts'

// A viem transport behind the wallet's own client, which tells a node's refusal from its silence and hides API keys.

interface Failure {
  name?: string
  message?: string
  code?: unknown
  data?: unknown
  status?: number
  headers?: Headers
  cause?: unknown
}

/** Innermost first. They are read by their fields, since the transport may come from another copy of viem. */
function causesOf(error: unknown): Failure[] {
  return typeof error === 'object' && error !== null ? [...causesOf((error as Failure).cause), error] : []
}

/** viem gives -1 to an error that had no code, and an aborted request has a code of the DOM's. */
function isRefusal(failure: Failure): boolean {
  return Number.isInteger(failure.code) && failure.code !== -1 && !(failure instanceof DOMException)
}

function responseOf(error: unknown): Response {
  const causes = causesOf(error)
  const { status, headers } = causes.find((it) => Number(it.status) >= 400) ?? {}
  const refusal = causes.find(isRefusal)
  if (!refusal && !status) throw error
  const body = refusal ? { error: { code: refusal.code, message: refusal.message, data: refusal.data } } : {}
  return Response.json(body, { status, headers })
}

/** `url` is undefined unless the transport is HTTP. */
export function nodeBehind(transport: Transport): { url: string | undefined; node: NodeOptions } {
  const { request, value } = transport({ retryCount: 0 })
  const fetch: NodeOptions['fetch'] = (_url, { body, signal }) =>
    new Promise((resolve, reject) => {
      const { method, params } = JSON.parse(body) as { method: string; params: unknown }
      // A transport that never answers must not hold the store's lock for ever.
      signal.addEventListener('abort', reject)
      request({ method, params }, { retryCount: 0 })
        .then((result) => Response.json({ result: result ?? null }), responseOf)
        .then(resolve, reject)
    })
  const url: unknown = value?.url
  return { url: typeof url === 'string' && URL.canParse(url) ? url : undefined, node: { fetch } }
}
