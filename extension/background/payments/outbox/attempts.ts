import type { Address, Hex, PublicClient } from 'viem'
import { outbids } from '../../../core/chain/fees.ts'
import { noncesOf } from '../../../core/chain/nonces.ts'
import { broadcast, signTransaction, type Payload, type UnsignedTransaction } from '../../../core/chain/transactions.ts'
import { ecdsaKeySigner } from '../../../core/protocol/signer.ts'
import { keyOfAddress } from '../../accounts/accounts.ts'
import type { OutboxContext } from './context.ts'
import {
  isOpen,
  leadingAttempt,
  type Attempt,
  type Entry,
  type PendingEntry,
  type QueuedAs,
  type Signed,
  type Terms,
} from './entry.ts'
import type { Moment } from './moment.ts'
import { inFlight, withEachAttempt } from './transitions.ts'

// The only place where a transaction is signed or broadcast.

/** An attempt whose bytes are still stored. */
export type Sendable = Attempt & { raw: Hex }

export function isSendable(attempt: Attempt): attempt is Sendable {
  return attempt.raw !== null
}

/** Broadcasts the stored bytes of one attempt, and records the answer. */
export async function deliver(
  wallet: OutboxContext,
  client: PublicClient,
  entry: PendingEntry,
  attempt: Sendable,
): Promise<PendingEntry> {
  const delivery = await broadcast(client, attempt.raw)
  if (delivery.delivery === 'unknown') return entry
  const delivered: Attempt = { ...attempt, ...delivery, sentAt: wallet.now() }
  const next = withEachAttempt(entry, (other) => (other === attempt ? delivered : other))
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

async function signAsPayer(
  { outsidePayer, vault }: OutboxContext,
  payer: Address,
  transaction: UnsignedTransaction,
): ReturnType<typeof signTransaction> {
  if (outsidePayer?.address === payer) return outsidePayer.sign(transaction)
  return signTransaction(transaction, payer, ecdsaKeySigner(keyOfAddress(await vault.read(), payer)))
}

interface Transaction {
  payload: Payload
  terms: Terms
  nonce: number
  cancels: boolean
  /** An equal entry whose attempts this one takes over. */
  twin?: Entry
}

/** Signs a transaction for the entry, stores it, and only then broadcasts it. */
export async function sendAttempt(
  wallet: OutboxContext,
  moment: Moment,
  entry: Signed | QueuedAs<'plain'>,
  transaction: Transaction,
): Promise<PendingEntry> {
  const { payload, terms, nonce, cancels, twin } = transaction
  const signed = await signAsPayer(wallet, terms.payer, { ...payload, ...terms, chainId: entry.chainId, nonce })
  const block = moment.head.number
  const attempt: Sendable = { ...terms, ...signed, nonce, cancels, sentAt: wallet.now(), block, delivery: 'unknown' }
  const next = inFlight(entry, (twin ?? entry).attempts, attempt)
  await (twin ? wallet.outbox.replace(twin.id, next) : wallet.outbox.save(next))
  return deliver(wallet, moment.client, next, attempt)
}
