// Following one lead to its receipt, and reporting what has not been reported yet.
import type { Client } from 'viem'
import { findTransaction } from '../verify/receipt.ts'
import type { OperationVerifier } from '../verify/transaction.ts'
import { creditsAmong } from './credits.ts'
import type { Noted } from './cursor.ts'
import { assertBuiltOn } from './depth.ts'
import { judgePayer } from './payer.ts'
import type { Watched } from './terms.ts'
import type { Unknown, WatchUpdate } from './types.ts'

const NO_RECEIPT: Unknown = {
  status: 'unknown',
  reason: 'not-found',
  summary: 'The node has a log of this transaction, but no receipt in the same block.',
}

/** Adds to `update` and to `noted` together, so that an error loses and repeats nothing. Gives what is left in doubt. */
export async function follow(
  client: Client,
  verify: OperationVerifier,
  { chainId, payee, tokens, confirmations, protection }: Watched,
  noted: Noted,
  update: Pick<WatchUpdate, 'received' | 'refused'>,
): Promise<Unknown | null> {
  const found = await findTransaction(client, noted.transactionHash)
  if (typeof found === 'string' || found.logs[0]?.blockHash !== noted.block.hash) return NO_RECEIPT
  const credits = creditsAmong(found.logs, chainId, payee)
    .filter(({ token, amount }) => amount > 0n && (token === null || tokens.includes(token)))
    .filter(({ id }) => !noted.received.includes(id) && !noted.refused.includes(id))
  if (credits.length > 0) await assertBuiltOn(client, noted.block, confirmations)

  let doubt: Unknown | null = null
  for (const credit of credits) {
    const { payment, flaw } = await judgePayer(verify, credit, protection)
    if (!flaw) {
      update.received.push(payment)
      noted.received.push(payment.id)
    } else if (flaw.status === 'refused') {
      update.refused.push({ reason: flaw.reason, summary: flaw.summary, payment })
      noted.refused.push(payment.id)
    } else doubt = flaw
  }
  return doubt
}
