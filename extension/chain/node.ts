import { createPublicClient, custom, isHex, type PublicClient } from 'viem'
import { NodeRefusedError, NodeUnavailableError, WrongChainError } from './node-errors.ts'

export interface NodeOptions {
  /** For one attempt. */
  timeoutMs?: number
  /** The pause before each further attempt, unless the node names one. */
  retryDelaysMs?: readonly number[]
}

interface Endpoint {
  url: string
  host: string
  headers: Record<string, string>
  /** What must not appear in a message: credentials, and API keys in the path or query. */
  secrets: string[]
}

type Outcome = { result: unknown } | { trouble: string; retry: boolean; retryAfterMs?: number }

const MAX_RETRY_AFTER_MS = 10_000
const MAX_REASON_LENGTH = 300
const RATE_LIMIT = /rate.?limit|too many requests|requests? (limit|rate|count)|per second|capacity|throughput|quota/i
const RATE_LIMIT_CODES = [429, -32005, -32007, -32016]
// Infura gives -32005 both for a rate limit and for a log query that is too wide.
const QUERY_TOO_WIDE = /range|results|response size|blocks/i

function percentDecode(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text // A lone "%" stands for itself.
  }
}

/** `fetch` refuses a URL with credentials, so they move to a header. */
function endpointOf(rpcUrl: string): Endpoint {
  const url = new URL(rpcUrl)
  const headers: Endpoint['headers'] = { 'content-type': 'application/json' }
  const credentials = [url.username, url.password].map(percentDecode)
  if (url.username || url.password) {
    headers.authorization = `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(credentials.join(':'))))}`
  }
  url.username = url.password = ''
  const secrets = [...credentials, ...url.pathname.split('/'), ...url.searchParams.values()]
  return { url: url.href, host: url.host, headers, secrets: secrets.filter((secret) => secret.length > 3) }
}

function readAnswer(endpoint: Endpoint, response: Response, body: unknown): Outcome {
  const { error, result } = (body ?? {}) as { error?: Record<string, unknown>; result?: unknown }
  const text = String(error?.message ?? error)
  const code = Number(error?.code)
  const limited = RATE_LIMIT.test(text) || (RATE_LIMIT_CODES.includes(code) && !QUERY_TOO_WIDE.test(text))
  // A contract chooses its revert text, so that says nothing about the node.
  if (response.status === 429 || (error && limited && !/revert/i.test(text))) {
    const retryAfterMs = Number(response.headers.get('retry-after')) * 1000 || undefined
    return { trouble: 'is limiting requests', retry: true, retryAfterMs }
  }
  if (response.status === 401) return { trouble: 'refused the credentials', retry: false }
  if (error && response.status <= 500) {
    const reason = endpoint.secrets.reduce((shown, secret) => shown.replaceAll(secret, '…'), text)
    const data = isHex(error.data) ? error.data : undefined
    throw new NodeRefusedError(endpoint.host, reason.slice(0, MAX_REASON_LENGTH), code, data)
  }
  if (response.ok && result !== undefined) return { result }
  const trouble = response.ok ? 'gave an answer that is not JSON-RPC' : `answered with HTTP ${response.status}`
  return { trouble, retry: response.status >= 500 }
}

async function attempt(endpoint: Endpoint, body: string, timeoutMs: number): Promise<Outcome> {
  const signal = AbortSignal.timeout(timeoutMs)
  const { url, headers } = endpoint
  let response: Response
  let text: string
  try {
    // A redirect would lead to a host that the user did not choose.
    response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'error', credentials: 'omit' })
    text = await response.text()
  } catch {
    return { trouble: signal.aborted ? 'did not answer in time' : 'cannot be reached', retry: !signal.aborted }
  }
  let answer: unknown
  try {
    answer = JSON.parse(text)
  } catch {
    answer = null
  }
  return readAnswer(endpoint, response, answer)
}

/** A client that talks to this node and to no other host, backs off when it must, and keeps keys out of its errors. */
export function connect(rpcUrl: string, options: NodeOptions = {}): PublicClient {
  const { timeoutMs = 20_000, retryDelaysMs = [150, 500, 1500] } = options
  const endpoint = endpointOf(rpcUrl)
  let id = 0

  async function request({ method, params = [] }: { method: string; params?: unknown }): Promise<unknown> {
    const body = JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })
    for (let tries = 0; ; tries++) {
      const outcome = await attempt(endpoint, body, timeoutMs)
      if ('result' in outcome) return outcome.result
      const delay = outcome.retryAfterMs ?? retryDelaysMs[tries] ?? 0
      if (!outcome.retry || tries >= retryDelaysMs.length || delay > MAX_RETRY_AFTER_MS) {
        throw new NodeUnavailableError(endpoint.host, outcome.trouble)
      }
      await new Promise((resolve) => setTimeout(resolve, delay))
    }
  }

  // With CCIP-Read on, any contract could make the wallet fetch a URL of its choosing.
  return createPublicClient({ transport: custom({ request }, { retryCount: 0 }), ccipRead: false, cacheTime: 0 })
}

export async function assertChain(client: PublicClient, chainId: number): Promise<void> {
  const served = await client.getChainId()
  if (served !== chainId) throw new WrongChainError(chainId, served)
}
