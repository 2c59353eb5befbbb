import { numberToHex, type Hash } from 'viem'
import { invalid, RpcError } from '../../../background/dapps/errors.ts'
import { METHODS } from '../../../background/dapps/methods.ts'
import { isAbsent, readChainId, readObject, readQuantity, type Fields } from '../../../background/dapps/params.ts'
import { askNode } from '../../../background/dapps/reads.ts'
import { receiptFor, statusFor, transactionFor } from '../../../background/dapps/receipts.ts'
import { batchKeyOf } from '../../../background/dapps/sent.ts'
import { signForSite } from '../../../background/dapps/sign.ts'
import { askBatch, askTransaction, readMessage, type Context } from '../../../background/dapps/signing-asks.ts'
import { permissionsOf } from '../../../background/dapps/sites.ts'
import type { AskOf } from '../../../background/dapps/state.ts'
import type { Trace } from '../../../background/payments/outbox/trace.ts'
import { createQueue } from '../../../core/base/queue.ts'
import { CODES } from '../../../provider/wire.ts'
import { sendWithoutId } from './claims.ts'
import { drive } from './drive.ts'
import { problemOf } from './errors.ts'
import type { Host } from './host.ts'
import { keyOfTransaction, outcomeOf } from './ledger.ts'
import { send, type Order } from './send.ts'
import { ORIGIN } from './wallet.ts'

// The methods that a site has, but for those that differ where nobody is asked and the outbox is in a store.

type Method = (params: unknown[]) => Promise<unknown>

const IDLE_LOOK_MS = 4000

/** A look for a request that can be answered without it. The next poll tries again. */
export async function keepUp(host: Host): Promise<void> {
  const failures = await drive(host).catch((error: unknown) => new Map([['', error]]))
  for (const error of failures.values()) host.tell('warning', { code: 'other', text: problemOf(error) })
}

/** The capability `message` puts a text into a payment. The rest of the batch is as a site sends it. */
function splitMessage(batch: Fields): { message?: string; rest: Fields } {
  const { message, ...capabilities } = readObject(batch.capabilities ?? {}, 'capabilities')
  if (isAbsent(message)) return { rest: batch }
  const { text } = readObject(message, 'capabilities.message')
  if (typeof text !== 'string') throw invalid('capabilities.message.text', 'must be a string')
  return { message: text, rest: { ...batch, capabilities } }
}

export function methodsOf(host: Host): (method: string, params: unknown[]) => Promise<unknown> {
  const { wallet, chainId } = host
  const context: Context = { wallet, origin: ORIGIN, gesture: false }
  /** Payments go out in the order in which they were asked for. */
  const sending = createQueue()

  const sign = (ask: AskOf<'message' | 'typedData'>): Promise<unknown> =>
    signForSite(wallet, { id: crypto.randomUUID(), origin: ORIGIN, ask })

  async function asForSite(method: string, params: unknown[]): Promise<unknown> {
    const step = Object.hasOwn(METHODS, method) ? await METHODS[method]!(context, params) : undefined
    if (step && 'result' in step) return step.result
    if (step?.ask.kind === 'typedData') return sign(step.ask)
    throw new RpcError(CODES.unsupported, `Twofold's provider does not support ${method.slice(0, 64)}.`)
  }

  /** Answers about a payment as the chain shows it now. Null if it has no row. */
  function about(key: Hash, answer: (trace: Trace) => Promise<unknown>): Promise<unknown> {
    return host.turn(async () => {
      await keepUp(host)
      const trace = await outcomeOf(host, key)
      return trace ? answer(trace) : null
    })
  }

  async function callsStatus(trace: Trace, id: string): Promise<object> {
    if (trace.cause !== 'twin') return statusFor(wallet, trace, id)
    // Neither "paid" nor "never paid" would be safe to say.
    const text = `An equal payment, signed elsewhere, took this one's place in transaction ${trace.hash}. If that was another payment, send this one under a new id.`
    throw new RpcError(CODES.duplicateId, text)
  }

  function lookUp(method: string, answer: (trace: Trace, hash: Hash) => Promise<unknown>): Method {
    return async (params) => {
      const hash = `${params[0]}`.toLowerCase() as Hash
      const key = /^0x[\da-f]{64}$/.test(hash) && (await keyOfTransaction(host, hash))
      return key ? about(key, (trace) => answer(trace, hash)) : askNode(wallet, chainId, method, params)
    }
  }

  const sendTransaction: Method = (params) =>
    sending(async () => {
      const { calls } = (await askTransaction(context, params)) as AskOf<'calls'>
      const { nonce } = params[0] as Fields
      const order = { calls, nonce: isAbsent(nonce) ? undefined : readQuantity(nonce, 'nonce') }
      return (await sendWithoutId(host, order)).hash
    })

  const sendCalls: Method = ([first]) =>
    sending(async () => {
      const { message, rest } = splitMessage(readObject(first, 'The batch'))
      const { calls, batchId } = (await askBatch(context, [rest])) as AskOf<'calls'>
      if (message && (calls.length > 1 || calls[0]!.data !== '0x')) {
        throw invalid('capabilities.message', 'goes only with one call that has no data')
      }
      const order: Order = { calls, message }
      if (isAbsent(rest.id)) return { id: (await sendWithoutId(host, order)).id }
      await send(host, batchId!, order)
      return { id: batchId }
    })

  const switchChain: Method = async ([first]) => {
    const wanted = readChainId(readObject(first, 'The chain').chainId, 'chainId')
    if (wanted === chainId) return null
    throw new RpcError(
      CODES.unknownChain,
      `The transport serves chain ${chainId}. Chain ${wanted} needs its own provider.`,
    )
  }

  const own: Record<string, Method> = {
    eth_sendTransaction: sendTransaction,
    wallet_sendTransaction: sendTransaction,
    wallet_sendCalls: sendCalls,
    // A script signs in wherever it likes: it has no origin that a message could belie.
    personal_sign: async (params) => sign(await readMessage(context, params)),

    eth_getTransactionReceipt: lookUp('eth_getTransactionReceipt', (trace) => receiptFor(wallet, trace)),
    eth_getTransactionByHash: lookUp('eth_getTransactionByHash', (trace, hash) => transactionFor(wallet, trace, hash)),
    eth_getTransactionCount: (params) => host.turn(() => asForSite('eth_getTransactionCount', params)),
    async wallet_getCallsStatus([id]) {
      const status = typeof id === 'string' && (await about(batchKeyOf(id), (trace) => callsStatus(trace, id)))
      if (!status) throw new RpcError(CODES.unknownBatch, 'No batch with this id has been sent.')
      return status
    },
    // Libraries ask for a receipt only once there is a new block. On an idle chain, that block waits for our resending.
    async eth_blockNumber(params) {
      if (host.last.isBusy && wallet.now() - host.last.at > IDLE_LOOK_MS) await host.turn(() => keepUp(host))
      return asForSite('eth_blockNumber', params)
    },

    async wallet_getCapabilities(params) {
      const [id, all] = [numberToHex(chainId), (await asForSite('wallet_getCapabilities', params)) as Fields]
      return all[id] ? { [id]: { ...all[id], message: { supported: true } } } : {}
    },
    wallet_showCallsStatus: async () => null,
    wallet_switchEthereumChain: switchChain,
    wallet_addEthereumChain: switchChain,
    wallet_requestPermissions: () => permissionsOf(wallet, ORIGIN),
    wallet_revokePermissions: async () => null,
  }

  return (method, params) => (Object.hasOwn(own, method) ? own[method]!(params) : asForSite(method, params))
}
