import type { Hash, PublicClient } from 'viem'
import { outbids } from '../../chain/fees.ts'
import { broadcast, signTransaction, type Payload } from '../../chain/transactions.ts'
import { TwofoldError } from '../../protocol/errors.ts'
import { keyOfAddress } from '../accounts.ts'
import type { Wallet } from '../wallet.ts'
import { isOpen, leadingAttempt, type Attempt, type Entry, type Terms } from './entry.ts'

// The only place where a transaction is signed or broadcast.

/** Broadcasts the stored bytes of one attempt, and records the answer. */
export async function deliver(wallet: Wallet, client: PublicClient, entry: Entry, attempt: Attempt): Promise<Entry> {
  const delivery = await broadcast(client, attempt.raw!)
  if (delivery.delivery === 'unknown') return entry
  const delivered: Attempt = { ...attempt, ...delivery, sentAt: wallet.now() }
  const next = { ...entry, attempts: entry.attempts.map((other) => (other === attempt ? delivered : other)) }
  await wallet.outbox.save(next)
  return next
}

/**
 * The payer's next nonce. A cheap transaction of ours whose operation someone else got executed would hold up all
 * later ones for no purpose, so it is replaced if the new fees are enough for that.
 */
export async function nextNonce(wallet: Wallet, client: PublicClient, entry: Entry, terms: Terms): Promise<number> {
  const [mined, pending] = await Promise.all([
    client.getTransactionCount({ address: terms.payer, blockTag: 'latest' }),
    client.getTransactionCount({ address: terms.payer, blockTag: 'pending' }),
  ])
  const replaceable = (await wallet.outbox.onChain(entry.chainId)).some((other) => {
    const stale = other.operation && !isOpen(other) ? leadingAttempt(other) : undefined
    return stale?.payer === terms.payer && stale.nonce === mined && outbids(terms.fees, stale.fees)
  })
  return replaceable ? mined : Math.max(mined, pending)
}

/** A plain payment that is asked for again at the same nonce and fees is the very same transaction, and pays once. */
async function dropTwin({ outbox }: Wallet, entry: Entry, hash: Hash): Promise<void> {
  const twin = (await outbox.onChain(entry.chainId)).find(
    ({ id, operation, attempts }) => id !== entry.id && !operation && attempts.some((attempt) => attempt.hash === hash),
  )
  if (twin?.state === 'executable') await outbox.remove(twin.id)
  else if (twin) throw new TwofoldError('The node has not caught up with your last transaction yet.')
}

/** Signs a transaction for the entry, stores it, and only then broadcasts it. */
export async function sendAttempt(
  wallet: Wallet,
  client: PublicClient,
  entry: Entry,
  { payload, terms, nonce, cancels }: { payload: Payload; terms: Terms; nonce: number; cancels: boolean },
): Promise<Entry> {
  const key = keyOfAddress(await wallet.vault.read(), terms.payer)
  const signed = await signTransaction({ ...payload, ...terms, chainId: entry.chainId, nonce }, key)
  await dropTwin(wallet, entry, signed.hash)
  const attempt: Attempt = { ...terms, ...signed, nonce, cancels, sentAt: wallet.now(), delivery: 'unknown' }
  const attempts = [...entry.attempts.filter(({ hash }) => hash !== attempt.hash), attempt]
  const next: Entry = { ...entry, attempts, state: 'pending', cause: null, detail: null, hash: null, receipt: null }
  await wallet.outbox.save(next)
  return deliver(wallet, client, next, attempt)
}
