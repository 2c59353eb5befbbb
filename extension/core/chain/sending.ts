// How the library sends a transaction through any viem client, whose node may lag or limit requests. The wallet does
// not use this: its outbox stores each transaction and can wait for days.
import {
  createPublicClient,
  custom,
  keccak256,
  numberToHex,
  type Account,
  type Chain,
  type Client,
  type Hash,
  type Hex,
  type PublicClient,
  type Transport,
} from 'viem'
import { sendTransaction } from 'viem/actions'
import { TwofoldError } from '../base/errors.ts'
import type { Transaction } from '../protocol/calldata.ts'
import { latestHeader, type Header } from './blocks.ts'
import { sleep } from './budget.ts'
import { currentFees } from './fees.ts'
import { findCause, nodeIsBehind, NodeRefusedError, NodeUnavailableError, WrongChainError } from './node-errors.ts'
import { revertReason } from './reverts.ts'
import { broadcast, isKnown, serializable, type Delivery } from './transactions.ts'

/** A client that can send transactions, such as viem's wallet client with an account. */
export type Sender = Client<Transport, Chain | undefined, Account>

/** The chain as of one block. A stale view has a stale nonce, so a transaction made from it is refused at no cost. */
export interface View {
  head: Header
  /** The sender's, at `head`. */
  nonce: number
  /** The nonce after the sender's transactions that wait in the pool. */
  nextNonce: number
}

/** The pauses between tries. Together they outlast a limit that is counted by the second. */
const PAUSES_MS = [50, 50, 100, 200, 400, 800, 1200, 1200, 2000]
const PATIENCE_MS = 20_000
/** If a third of the answers are old, all of this many are old once in 27 times, and all of twice as many in 729. */
const LOOKS = 3

function mayPass(error: unknown): boolean {
  const unavailable = findCause(error, NodeUnavailableError)
  if (unavailable) return unavailable.kind === 'limited' || unavailable.kind === 'behind'
  // Our own transport has told a refusal from a passing trouble. Any other gives both in the node's own words.
  return !findCause(error, NodeRefusedError) && revertReason(error) === null
}

/** A client for reading, which asks again when the node is busy or does not have the block yet. */
export function patient(client: Client): PublicClient {
  async function request(call: { method: string; params?: unknown }): Promise<unknown> {
    const giveUpAt = Date.now() + PATIENCE_MS
    for (let tries = 0; ; tries++) {
      try {
        const answer: unknown = await client.request(call as never)
        if (answer === null && call.method === 'eth_getBlockByNumber') throw nodeIsBehind()
        return answer
      } catch (error) {
        if (!mayPass(error) || tries >= PAUSES_MS.length || Date.now() > giveUpAt) throw error
        await sleep(PAUSES_MS[tries]!)
      }
    }
  }
  return createPublicClient({ transport: custom({ request }, { retryCount: 0 }), ccipRead: false, cacheTime: 0 })
}

/** The newest block that several answers give. It is never older than `before`. */
export async function newestHeader(client: Client, before?: Header, looks = 2 * LOOKS): Promise<Header> {
  let newest = before
  for (let i = 0; i < looks; i++) {
    const latest = await latestHeader(patient(client))
    if (!newest || latest.number >= newest.number) newest = latest
  }
  return newest!
}

/** The newest view that several answers give. It is never older than `before`. */
export async function look(client: Sender, before?: View, looks = LOOKS): Promise<View> {
  const node = patient(client)
  const { address } = client.account
  const head = await newestHeader(client, before?.head, looks)
  const nonce = await node.getTransactionCount({ address, blockNumber: head.number })
  let nextNonce = nonce
  for (let i = 0; i < looks; i++) {
    nextNonce = Math.max(nextNonce, await node.getTransactionCount({ address, blockTag: 'pending' }))
  }
  return { head, nonce, nextNonce }
}

/** A harder look, for before a failure is believed. */
export const lookAgain = (client: Sender, before: View): Promise<View> => look(client, before, 2 * LOOKS)

/** Whether a block after `from`, up to `to`, holds the transaction. A missing receipt could be an old answer. */
export async function minedBetween(client: Client, hash: Hash, from: Header, to: Header): Promise<boolean> {
  const node = patient(client)
  for (let number = to.number; number > from.number; number--) {
    const block = await node.request({ method: 'eth_getBlockByNumber', params: [numberToHex(number), false] })
    if ((block!.transactions as Hash[]).includes(hash)) return true
  }
  return false
}

/** Sends the same bytes until the node gives a verdict. */
async function deliver(client: Client, raw: Hex): Promise<Delivery> {
  const giveUpAt = Date.now() + PATIENCE_MS
  let outcome = await broadcast(client, raw)
  for (const pause of PAUSES_MS) {
    if (outcome.delivery !== 'unknown' || Date.now() > giveUpAt) break
    await sleep(pause)
    outcome = await broadcast(client, raw)
  }
  return outcome
}

/**
 * Sends `transaction` at the view's next nonce, and gives its hash. If another transaction had already taken that
 * nonce, nothing was paid, and it gives a newer view from which to decide again.
 */
export async function sendFrom(
  client: Sender,
  view: View,
  transaction: Transaction,
  gas: bigint,
): Promise<Hash | View> {
  const { account, chain = null } = client
  // Whoever keeps the nonces of such an account also chooses this one.
  if (account.type !== 'local' || account.nonceManager) {
    return sendTransaction(client, { to: transaction.to, data: transaction.data, gas, account, chain })
  }
  const node = patient(client)
  const chainId = await node.getChainId()
  if (chain && chain.id !== chainId) throw new WrongChainError(chain.id, chainId)
  const { to, data } = transaction
  const nonce = view.nextNonce
  const fees = await currentFees(node, view.head)
  const raw = await account.signTransaction(serializable({ to, data, value: 0n, chainId, nonce, gas, fees }))
  const hash = keccak256(raw)

  const outcome = await deliver(client, raw)
  if (outcome.delivery === 'accepted') return hash
  if (outcome.delivery !== 'refused') {
    throw new TwofoldError(`The node did not say whether it took transaction ${hash}. Look it up before you try again.`)
  }
  // The refusal may be of a repeat, after the answer to the first try was lost.
  const known = await isKnown(node, hash)
  const later = await lookAgain(client, view)
  if (known || (later.nonce > nonce && (await minedBetween(client, hash, view.head, later.head)))) return hash
  if (later.nonce > nonce) return later
  throw new TwofoldError(`The node refused transaction ${hash}: ${outcome.refusal}`)
}
