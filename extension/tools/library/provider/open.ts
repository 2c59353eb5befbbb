import { custom, type Client } from 'viem'
import { parseAccount } from 'viem/utils'
import { standingOf } from '../../../background/accounts/standing.ts'
import { RpcError } from '../../../background/dapps/errors.ts'
import { isOpen } from '../../../background/payments/outbox/entry.ts'
import { TwofoldError } from '../../../core/base/errors.ts'
import { hasOutsideOwner, keysHash, type Keys } from '../../../core/protocol/keys.ts'
import { CODES } from '../../../provider/wire.ts'
import { forgetRuns } from './claims.ts'
import { asRpcError, problemOf } from './errors.ts'
import { createHost, type Host } from './host.ts'
import { keepUp, methodsOf } from './methods.ts'
import { costOf } from './review.ts'
import type { CostEstimate, Priced, ProviderOptions, TwofoldProvider } from './types.ts'

type Listener = (message: { type: string; data: object }) => void

function checkOptions({ signer, payer, transport, store }: Partial<ProviderOptions> = {}): void {
  const wrong =
    (!(signer?.keys && signer.ownerKey) && 'signer must be what deriveKeys or generateKeys resolves to') ||
    (hasOutsideOwner(signer!.keys) &&
      'owner of these keys is a passkey or a hardware wallet, which no script can ask') ||
    (!payer?.address && 'payer must be a viem account, such as privateKeyToAccount(key)') ||
    (typeof transport !== 'function' && 'transport must be a viem transport, such as http(url)') ||
    (store &&
      !(['get', 'set', 'delete'] as const).every((name) => store[name]) &&
      'store must have get, set and delete')
  if (wrong) throw new TwofoldError(`The ${wrong}.`)
}

async function assertRules({ wallet, account, chainId }: Host, keys: Keys): Promise<void> {
  const { inForce, network } = await standingOf(wallet, account.id, chainId)
  if (inForce?.hash === keysHash(keys)) return
  throw new TwofoldError(
    `On ${network.name}, ${account.address} is ruled by other keys than the signer's. restoreAccounts finds those of a phrase.`,
  )
}

/** Errors that come before a provider exists, or outside a request. */
function inOwnWords(cause: unknown): never {
  const message = problemOf(cause)
  throw cause instanceof TwofoldError && cause.message === message ? cause : new TwofoldError(message, { cause })
}

async function open(options: ProviderOptions): Promise<TwofoldProvider> {
  const listeners = new Set<Listener>()
  // Each in a task of its own, so that one which throws cannot stop a payment halfway.
  const host = await createHost(options, (type, data) => {
    for (const listener of listeners) queueMicrotask(() => listener({ type, data }))
  })
  await assertRules(host, options.signer.keys)
  // What an earlier run has signed goes out now, whether or not it is asked for again.
  await host.turn(async () => {
    if ((await host.wallet.outbox.all()).some(isOpen)) await keepUp(host)
  })
  const answer = methodsOf(host)

  const provider = {
    async request(call?: { method?: unknown; params?: unknown }): Promise<unknown> {
      const { method, params = [] } = call ?? {}
      if (typeof method !== 'string' || typeof params !== 'object') {
        throw new RpcError(CODES.invalidRequest, 'A request has a method, and params that are an array or an object.')
      }
      return answer(method, params ? [params].flat() : []).catch((error: unknown) => Promise.reject(asRpcError(error)))
    },
    // The account and the chain never change, so `message` is the only event.
    on(event: string, listener: Listener): unknown {
      if (event === 'message') listeners.add(listener)
      return provider
    },
    removeListener(event: string, listener: Listener): unknown {
      if (event === 'message') listeners.delete(listener)
      return provider
    },
    estimateCost: (what: Priced) => costOf(host, what).catch(inOwnWords),
    forgetRuns: () => forgetRuns(host).catch(inOwnWords),
  }
  return provider as TwofoldProvider
}

export async function openProvider(options: ProviderOptions): Promise<TwofoldProvider> {
  checkOptions(options)
  return open(options).catch(inOwnWords)
}

/** A review signs with stand-ins, so it needs no secret. */
export async function estimateUnder(
  client: Client,
  keys: Keys,
  what: Priced & { firstKeys?: Keys },
): Promise<CostEstimate> {
  const signer = { keys, ownerKey: '0x00', pqSecret: null } as const
  const options = { signer, firstKeys: what.firstKeys, payer: parseAccount(keys.owner), transport: custom(client) }
  return (await open(options).catch(inOwnWords)).estimateCost(what)
}
