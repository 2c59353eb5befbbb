import { keccak256, stringToBytes, type Address, type Hash } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { toJson } from '../../../core/base/json.ts'
import { accountState } from '../../../core/chain/account.ts'
import { assertChain } from '../../../core/chain/node.ts'
import { nonceTest } from '../../../core/chain/probe.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { operationTransaction } from '../../../core/protocol/calldata.ts'
import { keysHash } from '../../../core/protocol/keys.ts'
import type { Action, SignedOperation } from '../../../core/protocol/operation.ts'
import { findAccount } from '../../accounts/accounts.ts'
import type { EntryAction } from '../views.ts'
import { refresh } from './advance.ts'
import { deliver, isSendable, nextNonce, sendAttempt } from './attempts.ts'
import type { OutboxContext } from './context.ts'
import {
  isOpen,
  isSigned,
  type Entry,
  type ExecutableEntry,
  type OperationRequest,
  type PendingEntry,
  type Terms,
} from './entry.ts'
import { momentOf, sight, type Moment } from './moment.ts'
import { KEYS_CHANGED } from './obstacles.ts'
import { signAsReviewed } from './sign.ts'
import { cancellationExported, inFlight } from './transitions.ts'
import { actionsOf } from './view.ts'

/** It only uses up a nonce, so in version 1 it needs no deadline. */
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
  /** How a cancellation of version 2 is signed. */
  cancellation?: Pick<OperationRequest, 'keysHash' | 'action' | 'signing'>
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

type Confirmed = FollowUp & { reviewId: string }
type Unsettled = PendingEntry | ExecutableEntry

async function signCancellation(
  wallet: OutboxContext,
  moment: Moment,
  accountId: string,
  { chainId, nonce, keys }: SignedOperation,
  { cancellation, terms, reviewId }: Confirmed,
): Promise<SignedOperation> {
  const account = findAccount(await wallet.vault.read(), accountId)
  const state = cancellation ? await sight(moment, accountState(account)) : null
  if (cancellation && state && state.keysHash !== cancellation.keysHash) throw new TwofoldError(KEYS_CHANGED)
  const request = cancellation ?? { keysHash: keysHash(keys), action: CANCELLATION }
  const signed = await signAsReviewed(
    wallet,
    account,
    { chainId, nonce, state, subject: { kind: 'review', id: reviewId }, title: 'Cancel a payment' },
    request,
    terms,
  )
  if (typeof signed === 'string') throw new TwofoldError(`Nothing more was signed. ${signed}`)
  return signed
}

/** A cancellation is signed anew each time, since a stored one could have been swapped for the payment. */
async function prepare(
  wallet: OutboxContext,
  moment: Moment,
  entry: Unsettled,
  followUp: Confirmed,
): Promise<{ entry: Unsettled; payloadFrom(payer: Address): Promise<Payload> }> {
  const { cancels } = followUp
  if (!entry.operation) {
    const { payload } = entry.request
    return { entry, payloadFrom: async (payer) => (cancels ? { to: payer, value: 0n, data: '0x' } : payload) }
  }
  const { operation } = entry
  const carrying = (signed: SignedOperation) => async (): Promise<Payload> => ({
    ...(await operationTransaction(signed)),
    value: 0n,
  })
  if (!cancels) return { entry, payloadFrom: carrying(operation) }
  const cancellation = await signCancellation(wallet, moment, entry.accountId, operation, followUp)
  return { entry: { ...entry, cancellation }, payloadFrom: carrying(cancellation) }
}

/** The row as the chain shows it now, if that is still what the review showed. */
async function reviewedEntry(
  wallet: OutboxContext,
  moment: Moment,
  { entryId, kind, shown }: FollowUp,
): Promise<Unsettled> {
  const stored = await wallet.outbox.get(entryId)
  const entry = isSigned(stored) && (await refresh(wallet, moment, stored))
  if (!entry || !isOpen(entry) || fingerprint(entry) !== shown) throw new TwofoldError(MOVED_ON)
  assertOffered(entry, kind)
  return entry
}

/** The caller holds the chain's entries exclusively. */
export async function sendFollowUp(wallet: OutboxContext, chainId: number, followUp: Confirmed): Promise<void> {
  const { cancels, terms, repeats } = followUp
  const moment = await momentOf(wallet, chainId)
  const { client } = moment
  await assertChain(client, chainId)
  const { entry, payloadFrom } = await prepare(wallet, moment, await reviewedEntry(wallet, moment, followUp), followUp)
  if (!terms) return wallet.outbox.save(cancellationExported(entry))

  const earlier = entry.attempts.filter(isSendable).find(({ hash }) => hash === repeats)
  let sent: PendingEntry
  if (earlier) {
    const again = { ...earlier, delivery: 'unknown' as const, sentAt: wallet.now(), block: moment.head.number }
    const others = entry.attempts.filter((attempt) => attempt !== earlier)
    const next = inFlight(entry, others, again)
    await wallet.outbox.save(next)
    sent = await deliver(wallet, client, next, again)
  } else {
    const nonce =
      followUp.nonce ??
      (await nextNonce(wallet, moment, terms, await sight(moment, nonceTest(terms.payer), terms.payer)))
    sent = await sendAttempt(wallet, moment, entry, { payload: await payloadFrom(terms.payer), terms, nonce, cancels })
  }
  const attempt = sent.attempts.at(-1)
  if (attempt?.delivery === 'refused') {
    throw new TwofoldError(
      `The node refused it: “${attempt.refusal}”. No fee was spent, and the original still stands.`,
    )
  }
}
