import { assertChain } from '../../../core/chain/node.ts'
import { balance, nonceTest } from '../../../core/chain/probe.ts'
import { dropAsks } from '../../accounts/owner-asks.ts'
import { nextNonce, sendAttempt } from './attempts.ts'
import type { OutboxContext } from './context.ts'
import { isOpen, isSameRequest, requests, type QueuedAs, type QueuedEntry } from './entry.ts'
import { sight, type Moment } from './moment.ts'
import { NONCE_GONE, RESTARTED, trialObstacle, unaffordable, UNSEALED } from './obstacles.ts'
import { admit, isAuthentic, mayStart } from './seal.ts'
import { signRequest } from './sign.ts'
import { submitSigned } from './submit.ts'
import { unsent, withOperation } from './transitions.ts'

// From a queued row to a signed one, or to one that is given up.

export async function giveUp(wallet: OutboxContext, entry: QueuedEntry, detail: string): Promise<void> {
  await wallet.outbox.save(unsent(entry, detail))
  await admit(wallet, [entry.id], true)
}

async function startPlain(wallet: OutboxContext, moment: Moment, entry: QueuedAs<'plain'>): Promise<void> {
  const { request, terms } = entry
  const { payer } = terms
  const { payload } = request
  const [held, hasNonce] = await sight(moment, [balance(payer), nonceTest(payer)], payer)
  if (request.nonce !== undefined && hasNonce(request.nonce + 1)) return giveUp(wallet, entry, NONCE_GONE)
  const obstacle = unaffordable(moment, terms, payload.value, held) ?? (await trialObstacle(moment, terms, payload))
  if (obstacle) return giveUp(wallet, entry, obstacle)

  const nonce = request.nonce ?? (await nextNonce(wallet, moment, terms, hasNonce))
  const twin = (await wallet.outbox.onChain(entry.chainId)).find(
    (other) => isOpen(other) && other.attempts.at(-1)?.payer === payer && isSameRequest(other.request, request),
  )
  if (twin && (twin.id !== entry.replaces || twin.attempts.at(-1)?.nonce !== nonce)) {
    return giveUp(
      wallet,
      entry,
      'An equal transaction is signed already, and can still be mined. Send or cancel that one.',
    )
  }
  // At one nonce only one of the two can be mined, so they become one row.
  await sendAttempt(wallet, moment, entry, { payload, terms, nonce, cancels: false, twin })
}

async function signAndSend(wallet: OutboxContext, moment: Moment, entry: QueuedEntry): Promise<void> {
  if (!isAuthentic(await wallet.guard.sealer(), entry)) return giveUp(wallet, entry, UNSEALED)
  if (!(await mayStart(wallet, entry))) return giveUp(wallet, entry, RESTARTED)
  await assertChain(moment.client, entry.chainId)
  if (requests(entry, 'plain')) return startPlain(wallet, moment, entry)

  const made = entry.operation
    ? { operation: entry.operation, hasNonce: undefined }
    : await signRequest(wallet, moment, entry)
  if (typeof made === 'string') return giveUp(wallet, entry, made)
  const signed = withOperation(entry, made.operation)
  await wallet.outbox.save(signed)
  if (signed.state === 'pending' && signed.terms)
    await submitSigned(wallet, moment, signed, signed.terms, made.hasNonce)
}

/** Signs a queued entry whose turn has come, and sends it unless it is to be exported. */
export async function start(wallet: OutboxContext, moment: Moment, entry: QueuedEntry): Promise<void> {
  try {
    await signAndSend(wallet, moment, entry)
  } finally {
    if ((await wallet.outbox.get(entry.id)).state !== 'queued') {
      await admit(wallet, [entry.id], true)
      await dropAsks(wallet, { kind: 'row', id: entry.id })
    }
  }
}
