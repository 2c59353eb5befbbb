import { latestHeader } from '../../../core/chain/blocks.ts'
import { minedNonce } from '../../../core/chain/nonces.ts'
import { isKnown, type Receipt } from '../../../core/chain/transactions.ts'
import { isDevelopmentChain } from '../../accounts/settings.ts'
import { currentRound, leadingAttempt, type Attempt, type SignedEntry } from './entry.ts'
import type { Moment } from './moment.ts'

// What became of the transactions that compete for the payer's latest nonce.

/** A node behind a load balancer may not know a transaction that its twin has just accepted. */
export const DROP_GRACE_MS = 15_000
/** A node that is behind knows nothing of a mined transaction either. So bad news has to be heard this often. */
const OPINIONS = 5

type Lost = { fate: 'nonce-used' | 'dropped' | 'refused'; detail: string | null }

export type Fate =
  | { fate: 'mined'; attempt: Attempt; receipt: Receipt }
  | { fate: 'waiting' }
  /** The node holds it, but its sender has a lower nonce to use first. */
  | { fate: 'gap' }
  | Lost

const WAITING: Fate = { fate: 'waiting' }

async function anyIsKnown({ client }: Moment, round: Attempt[]): Promise<boolean> {
  for (const { hash } of round) if (await isKnown(client, hash)) return true
  return false
}

/** Whether some node behind the endpoint knows one of the transactions, or has used their nonce in a later block. */
async function othersKnowMore(moment: Moment, round: Attempt[], last: Attempt, lost: Lost): Promise<boolean> {
  const { client, head } = moment
  const { payer, nonce } = last
  for (let i = 0; i < OPINIONS; i++) {
    if (await anyIsKnown(moment, round)) return true
    const { number } = await latestHeader(client)
    if (lost.fate === 'nonce-used' || number <= head.number) continue
    if ((await client.getTransactionCount({ address: payer, blockNumber: number })) > nonce) return true
  }
  return false
}

/** Null while it is too early to call them lost. */
function lossOf({ head, network }: Moment, entry: SignedEntry, last: Attempt, mined: number): Lost | null {
  const leading = leadingAttempt(entry)
  if (mined > last.nonce) return { fate: 'nonce-used', detail: null }
  if (!leading) return { fate: 'refused', detail: last.delivery === 'refused' ? last.refusal : null }
  if (leading.delivery === 'unknown' && leading.raw) return null
  // A node that has seen no block since it was sent is stuck. Only a development chain stands still by itself.
  const sentAt = leading.block ?? 0n
  const stuck = isDevelopmentChain(network) ? head.number < sentAt : head.number <= sentAt
  return stuck ? null : { fate: 'dropped', detail: null }
}

/** `last` is the entry's last attempt. `hasNonce` tests its payer's nonce at the moment's block. */
export async function fateOfRound(
  moment: Moment,
  entry: SignedEntry,
  last: Attempt,
  hasNonce: (nonce: number) => boolean,
): Promise<Fate> {
  const { client, now } = moment
  const round = currentRound(entry)
  const { payer, nonce } = last
  for (const attempt of round.toReversed()) {
    const receipt = await moment.receiptOf(attempt.hash)
    if (!receipt) continue
    // The state has to bear the receipt out.
    return hasNonce(nonce) ? WAITING : { fate: 'mined', attempt, receipt }
  }
  const leading = leadingAttempt(entry)
  if (leading && now - leading.sentAt < DROP_GRACE_MS) return WAITING

  const mined = await minedNonce(client, payer, hasNonce, nonce)
  if (await anyIsKnown(moment, round)) return mined < nonce ? { fate: 'gap' } : WAITING
  const lost = lossOf(moment, entry, last, mined)
  if (!lost) return WAITING
  return lost.fate !== entry.cause && (await othersKnowMore(moment, round, last, lost)) ? WAITING : lost
}
