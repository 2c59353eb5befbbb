import { hasCode, nonceTest } from '../../../core/chain/probe.ts'
import { operationTransaction } from '../../../core/protocol/calldata.ts'
import { nextNonce, sendAttempt, type NonceTest } from './attempts.ts'
import type { OutboxContext } from './context.ts'
import { type OperationEntry, type PendingEntry, type Terms } from './entry.ts'
import { sight, type Moment } from './moment.ts'
import { NO_CONTRACTS, TOO_LATE, trialObstacle, UNSEALED } from './obstacles.ts'
import { isAuthentic, START_WITHIN_MS } from './seal.ts'
import { notSubmitted } from './transitions.ts'

/** Makes the first transaction of a signed operation. `checked` is given if this moment has just seen the contracts. */
export async function submitSigned(
  wallet: OutboxContext,
  moment: Moment,
  entry: OperationEntry & PendingEntry,
  terms: Terms,
  checked?: NonceTest,
): Promise<void> {
  const { payer } = terms
  const payload = { ...(await operationTransaction(entry.operation)), value: 0n }
  const [deployed, hasNonce] = checked
    ? [true, checked]
    : await sight(moment, [hasCode(payload.to), nonceTest(payer)], payer)
  const late = moment.now - entry.createdAt > START_WITHIN_MS ? TOO_LATE : null
  const unsealed = isAuthentic(await wallet.guard.sealer(), entry) ? null : UNSEALED
  const untried = unsealed ?? late ?? (deployed ? null : NO_CONTRACTS)
  const detail = untried ?? (await trialObstacle(moment, terms, payload))
  if (detail) return wallet.outbox.save(notSubmitted(entry, detail, !untried))
  const nonce = await nextNonce(wallet, moment, terms, hasNonce)
  await sendAttempt(wallet, moment, entry, { payload, terms, nonce, cancels: false })
}
