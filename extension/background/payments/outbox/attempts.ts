import type { PublicClient } from 'viem'
import { outbids } from '../../../core/chain/fees.ts'
import { noncesOf } from '../../../core/chain/nonces.ts'
import { broadcast, signTransaction, type Payload } from '../../../core/chain/transactions.ts'
import { ecdsaKeySigner } from '../../../core/protocol/signer.ts'
import { keyOfAddress } from '../../accounts/accounts.ts'
import type { OutboxContext } from './context.ts'
import { isOpen, leadingAttempt, type Attempt, type Entry, type Terms } from './entry.ts'
import type { Moment } from './moment.ts'

// The only place where a transaction is signed or broadcast.

/** Broadcasts the stored bytes of one attempt, and records the answer. */
export async function deliver(
  wallet: OutboxContext,
  client: PublicClient,
  entry: Entry,
  attempt: Attempt,
): Promise<Entry> {
  const delivery = await broadcast(client, attempt.raw!)
  if (delivery.delivery === 'unknown') return entry
  const delivered: Attempt = { ...attempt, ...delivery, sentAt: wallet.now() }
  const next = { ...entry, attempts: entry.attempts.map((other) => (other === attempt ? delivered : other)) }
  await wallet.outbox.save(next)
  return next
}

/** Whether the payer has this nonce at the moment's block. */
export type NonceTest = (nonce: number) => boolean

/**
 * The payer's next nonce. A cheap transaction of ours whose operation someone else got executed would hold up all
 * later ones for no purpose, so it is replaced if the new fees are enough for that.
 */
export async function nextNonce(
  wallet: OutboxContext,
  moment: Moment,
  terms: Terms,
  hasNonce: NonceTest,
): Promise<number> {
  const { mined, next } = await noncesOf(moment.client, terms.payer, hasNonce)
  const replaceable = (await wallet.outbox.onChain(moment.network.chainId)).some((other) => {
    const stale = other.operation && !isOpen(other) ? leadingAttempt(other) : undefined
    return stale?.payer === terms.payer && stale.nonce === mined && outbids(terms.fees, stale.fees)
  })
  return replaceable ? mined : next
}

interface Order {
  payload: Payload
  terms: Terms
  nonce: number
  cancels: boolean
  /** An entry whose attempts this one has taken over. */
  replaces?: string
}

/** Signs a transaction for the entry, stores it, and only then broadcasts it. */
export async function sendAttempt(wallet: OutboxContext, moment: Moment, entry: Entry, order: Order): Promise<Entry> {
  const { payload, terms, nonce, cancels, replaces } = order
  const signer = ecdsaKeySigner(keyOfAddress(await wallet.vault.read(), terms.payer))
  const signed = await signTransaction({ ...payload, ...terms, chainId: entry.chainId, nonce }, terms.payer, signer)
  const block = moment.head.number
  const attempt: Attempt = { ...terms, ...signed, nonce, cancels, sentAt: wallet.now(), block, delivery: 'unknown' }
  const attempts = [...entry.attempts, attempt]
  const next: Entry = { ...entry, attempts, state: 'pending', cause: null, detail: null, hash: null, receipt: null }
  await (replaces ? wallet.outbox.replace(replaces, next) : wallet.outbox.save(next))
  return deliver(wallet, moment.client, next, attempt)
}
