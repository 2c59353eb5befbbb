// The calls that sites made before EIP-1193 had `request`. Each is a `request` in another shape.
import { CODES, rpcError, type RpcFailure, type SiteState } from './wire.ts'

export interface Payload {
  id?: unknown
  method: string
  params?: unknown
}

type Response = { id: unknown; jsonrpc: '2.0' } & ({ result: unknown } | { error: RpcFailure })
type Callback = (error: Error | null, response: Response | Response[]) => void

export interface LegacyCalls {
  enable(): Promise<unknown>
  sendAsync(payload: Payload | Payload[], callback: Callback): void
  /** With a method's name it promises a response, with a callback it is `sendAsync`, and otherwise it answers at once. */
  send(first: string | Payload | Payload[], second?: unknown): Promise<Response> | Response | void
}

export function legacyCalls(
  request: (payload: Payload) => Promise<unknown>,
  knownState: () => SiteState | undefined,
): LegacyCalls {
  const success = ({ id }: Payload, result: unknown): Response => ({ id, jsonrpc: '2.0', result })

  function respond(payload: Payload): Promise<Response> {
    return request(payload).then(
      (result) => success(payload, result),
      ({ code, message, data }: RpcFailure) => ({ id: payload?.id, jsonrpc: '2.0', error: { code, message, data } }),
    )
  }

  function sendAsync(payload: Payload | Payload[], callback: Callback): void {
    // In a batch, each call succeeds or fails on its own.
    if (Array.isArray(payload)) void Promise.all(payload.map(respond)).then((responses) => callback(null, responses))
    else void respond(payload).then((it) => callback('error' in it ? rpcError(it.error) : null, it))
  }

  /** A page cannot wait for the background, so it gets what it was last told, which is nothing before its first request. */
  function sendSync(payload: Payload): Response {
    const { accounts = [], chainId = null } = knownState() ?? {}
    const known = new Map<string, unknown>([
      ['eth_accounts', [...accounts]],
      ['eth_coinbase', accounts[0] ?? null],
      ['eth_chainId', chainId],
      ['net_version', chainId && `${Number(chainId)}`],
      ['eth_uninstallFilter', true],
    ])
    if (!known.has(payload?.method)) {
      throw rpcError({ code: CODES.unsupported, message: 'This call needs a callback. Or use request.' })
    }
    if (!knownState() || payload.method === 'eth_uninstallFilter') void respond(payload)
    return success(payload, known.get(payload.method))
  }

  return {
    enable: () => request({ method: 'eth_requestAccounts' }),
    sendAsync,
    send(first, second) {
      if (typeof first === 'string') {
        const payload = { method: first, params: second }
        return request(payload).then((result) => success(payload, result))
      }
      return typeof second === 'function' ? sendAsync(first, second as Callback) : sendSync(first as Payload)
    },
  }
}
