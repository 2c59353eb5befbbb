import { createPublicClient, custom, type PublicClient } from 'viem'
import { createBudget, MAX_WAIT_MS, sleep, type Budget } from './budget.ts'
import { NodeRefusedError, NodeUnavailableError, revertData, WrongChainError, type Trouble } from './node-errors.ts'

export interface NodeOptions {
  /** For one attempt. */
  timeoutMs?: number
  /** The pause before each further attempt, unless the node names one. */
  retryDelaysMs?: readonly number[]
  /** By default the client has one of its own. */
  budget?: Budget
  /** Carries each request in the place of the global `fetch`. */
  fetch?: (url: string, request: RequestInit & { body: string; signal: AbortSignal }) => Promise<Response>
}

interface Endpoint {
  url: string
  host: string
  headers: Record<string, string>
  /** What must not appear in a message: credentials, and API keys in the path or query. */
  secrets: string[]
}

type Outcome = { result: unknown } | { kind: Trouble; what: string; retryAfterMs?: number }

/** Behind a load balancer the next try may reach a node that has the block, so it comes soon and often. */
const TRIES_IF_BEHIND = 8
const LIMITING = 'is limiting requests'
const MAX_REASON_LENGTH = 300
const RATE_LIMIT = /rate.?limit|too many requests|requests? (limit|rate|count)|per second|capacity|throughput|quota/i
const RATE_LIMIT_CODES = [429, -32005, -32007, -32016]
// Infura gives -32005 both for a rate limit and for a log query that is too wide.
const QUERY_TOO_WIDE = /range|results|response size|blocks/i
const NO_SUCH_BLOCK =
  /(header|block)( \S+)? (not found|could not be found)|unknown block|BlockOutOfRange|beyond (the )?current head/i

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

/** The header holds seconds or a date. */
function retryAfterMs(response: Response): number | undefined {
  const value = response.headers.get('retry-after') ?? ''
  const ms = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()
  return ms > 0 ? ms : undefined
}

function readAnswer(endpoint: Endpoint, response: Response, body: unknown): Outcome {
  const { status } = response
  const { error, result } = (body ?? {}) as { error?: Record<string, unknown>; result?: unknown }
  const data = revertData(error?.data)
  // Nethermind keeps the cause in `data`.
  const detail = !data && typeof error?.data === 'string' ? ` ${error.data}` : ''
  const text = error ? `${error.message ?? error}${detail}` : `HTTP ${status}`
  const code = Number(error?.code ?? status)
  // A contract chooses its revert text, so that says nothing about the node.
  const aboutNode = error && !data && !/revert/i.test(text)
  const limited = RATE_LIMIT.test(text) || (RATE_LIMIT_CODES.includes(code) && !QUERY_TOO_WIDE.test(text))
  if (status === 429 || (aboutNode && limited)) {
    return { kind: 'limited', what: LIMITING, retryAfterMs: retryAfterMs(response) }
  }
  if (status === 401) return { kind: 'other', what: 'refused the credentials' }
  if (aboutNode && NO_SUCH_BLOCK.test(text)) return { kind: 'behind', what: 'does not have the block yet' }
  if (status === 403 || (error && status <= 500)) {
    const reason = endpoint.secrets.reduce((shown, secret) => shown.replaceAll(secret, '…'), text)
    throw new NodeRefusedError(endpoint.host, reason.slice(0, MAX_REASON_LENGTH), code, data)
  }
  if (response.ok && result !== undefined) return { result }
  if (response.ok) return { kind: 'other', what: 'gave an answer that is not JSON-RPC' }
  const kind = status >= 500 ? 'server' : 'other'
  return { kind, what: `answered with HTTP ${status}`, retryAfterMs: retryAfterMs(response) }
}

async function attempt(
  endpoint: Endpoint,
  body: string,
  timeoutMs: number,
  post: NodeOptions['fetch'] = fetch,
): Promise<Outcome> {
  const signal = AbortSignal.timeout(timeoutMs)
  const { url, headers } = endpoint
  let response: Response
  let text: string
  try {
    // A redirect would lead to a host that the user did not choose.
    response = await post(url, { method: 'POST', headers, body, signal, redirect: 'error', credentials: 'omit' })
    text = await response.text()
  } catch {
    return signal.aborted
      ? { kind: 'timeout', what: 'did not answer in time' }
      : { kind: 'unreachable', what: 'cannot be reached' }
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
  const { timeoutMs = 20_000, retryDelaysMs = [150, 500, 1500], budget = createBudget() } = options
  const endpoint = endpointOf(rpcUrl)
  let id = 0

  async function request({ method, params = [] }: { method: string; params?: unknown }): Promise<unknown> {
    const body = JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })
    const { host } = endpoint
    for (let tries = 0, triesBehind = 0; ;) {
      if (!(await budget.turn(host))) throw new NodeUnavailableError(host, LIMITING, 'limited')
      const outcome = await attempt(endpoint, body, timeoutMs, options.fetch)
      if ('result' in outcome) return outcome.result
      const { kind, what, retryAfterMs } = outcome
      const delay = retryAfterMs ?? retryDelaysMs[kind === 'behind' ? 0 : tries] ?? 0
      if (kind === 'limited' || retryAfterMs) await budget.limited(host, delay)
      const spent = kind === 'behind' ? ++triesBehind >= TRIES_IF_BEHIND : ++tries > retryDelaysMs.length
      if (spent || kind === 'timeout' || kind === 'other' || delay > MAX_WAIT_MS) {
        throw new NodeUnavailableError(host, what, kind)
      }
      await sleep(delay)
    }
  }

  // With CCIP-Read on, any contract could make the wallet fetch a URL of its choosing.
  return createPublicClient({ transport: custom({ request }, { retryCount: 0 }), ccipRead: false, cacheTime: 0 })
}

export async function assertChain(client: PublicClient, chainId: number): Promise<void> {
  const served = await client.getChainId()
  if (served !== chainId) throw new WrongChainError(chainId, served)
}
