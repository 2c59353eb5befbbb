import { keccak256, stringToBytes, type Address, type Hash } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { toJson } from '../../../core/base/json.ts'
import { assertChain } from '../../../core/chain/node.ts'
import { nonceTest } from '../../../core/chain/probe.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { operationTransaction } from '../../../core/protocol/calldata.ts'
import { keysHash } from '../../../core/protocol/keys.ts'
import { signAction, type Action } from '../../../core/protocol/operation.ts'
import { signerOf } from '../../../core/protocol/signer.ts'
import { findAccount } from '../../accounts/accounts.ts'
import type { EntryAction } from '../views.ts'
import { refresh } from './advance.ts'
import { deliver, nextNonce, sendAttempt } from './attempts.ts'
import type { OutboxContext } from './context.ts'
import type { Entry, Terms } from './entry.ts'
import { momentOf, sight } from './moment.ts'
import { actionsOf } from './view.ts'

/** It only uses up a nonce, so it needs no deadline. */
export const CANCELLATION: Action = { kind: 'batch', calls: [], deadline: 2n ** 48n }

/** A further transaction for an entry that is already signed. It never signs the payment itself again. */
export interface FollowUp {
  entryId: string
  kind: 'speedUp' | 'cancel' | 'resend'
  cancels: boolean
  /** Null if a cancellation is only exported. */
  terms: Terms | null
  /** The payer's nonce if it takes the place of an earlier transaction; null for the next free one. */
  nonce: number | null
  /** An earlier transaction whose very bytes are sent again. */
  repeats: Hash | null
  /** The row's `fingerprint` in the review. */
  shown: Hash
}

/** It changes with whatever a follow-up would sign or take the place of. */
export function fingerprint({ accountId, chainId, request, operation, attempts }: Entry): Hash {
  return keccak256(stringToBytes(toJson([accountId, chainId, request, operation, attempts.at(-1)?.hash])))
}

export const MOVED_ON = 'This payment has moved on in the meantime, so nothing more was sent. Look at its row again.'

export function assertOffered(entry: Entry, action: EntryAction): void {
  if (!actionsOf(entry).includes(action)) throw new TwofoldError(MOVED_ON)
}

/** It is signed anew each time, since a stored one could have been swapped for the payment. */
async function withCancellation(wallet: OutboxContext, entry: Entry): Promise<Entry> {
  if (!entry.operation) return entry
  const hash = keysHash(entry.operation.keys)
  const signer = findAccount(await wallet.vault.read(), entry.accountId).keys.find((record) => record.hash === hash)!
  return { ...entry, cancellation: await signAction(signerOf(signer), entry.operation, CANCELLATION) }
}

async function payloadOf(
  { request, operation, cancellation }: Entry,
  cancels: boolean,
  payer: Address,
): Promise<Payload> {
  if (request.type === 'plain') return cancels ? { to: payer, value: 0n, data: '0x' } : request.payload
  return { ...(await operationTransaction((cancels ? cancellation : operation)!)), value: 0n }
}

/** The caller holds the chain's entries exclusively. */
export async function sendFollowUp(wallet: OutboxContext, chainId: number, followUp: FollowUp): Promise<void> {
  const { kind, cancels, terms, repeats } = followUp
  const moment = await momentOf(wallet, chainId)
  const { client } = moment
  await assertChain(client, chainId)
  let entry = await refresh(wallet, moment, await wallet.outbox.get(followUp.entryId))
  assertOffered(entry, kind)
  if (fingerprint(entry) !== followUp.shown) throw new TwofoldError(MOVED_ON)
  if (cancels) entry = await withCancellation(wallet, entry)
  if (!terms) return wallet.outbox.save({ ...entry, state: 'executable', cause: entry.cause ?? 'not-submitted' })

  const earlier = entry.attempts.find(({ hash, raw }) => hash === repeats && raw)
  if (earlier) {
    const again = { ...earlier, delivery: 'unknown' as const, sentAt: wallet.now(), block: moment.head.number }
    const attempts = [...entry.attempts.filter((attempt) => attempt !== earlier), again]
    entry = { ...entry, attempts, state: 'pending', cause: null, detail: null }
    await wallet.outbox.save(entry)
    entry = await deliver(wallet, client, entry, again)
  } else {
    const nonce =
      followUp.nonce ??
      (await nextNonce(wallet, moment, terms, await sight(moment, nonceTest(terms.payer), terms.payer)))
    entry = await sendAttempt(wallet, moment, entry, {
      payload: await payloadOf(entry, cancels, terms.payer),
      terms,
      nonce,
      cancels,
    })
  }
  const attempt = entry.attempts.at(-1)!
  if (attempt.delivery === 'refused') {
    throw new TwofoldError(
      `The node refused it: “${attempt.refusal}”. No fee was spent, and the original still stands.`,
    )
  }
}
