import type { Client } from 'viem'
import { arrivalsOf, matchTransfers, wasDeclined } from '../arrivals.ts'
import { askAgain } from '../lag.ts'
import { unlessRefused } from '../node-errors.ts'
import { receiptOf } from '../transactions.ts'
import { logsAfter } from '../verify/receipt.ts'
import type { Activity } from './activity.ts'

/**
 * Whether a token declined a payment of an activity's operation. Null if the node does not show it. An account's logs
 * may lack a token's, as from a node that is behind, so only the receipt can prove that nothing moved.
 */
export async function tokenDeclined(client: Client, { operation, movements }: Activity): Promise<boolean | null> {
  if (operation?.kind !== 'batch') return false
  const { account, calls, transactionHash } = operation
  if (!matchTransfers(account, calls, movements).some(wasDeclined)) return false
  const receipt = await unlessRefused(
    askAgain(
      () => receiptOf(client, transactionHash),
      (found) => found !== null,
    ),
  )
  const logs = receipt && logsAfter(operation, receipt.logs)
  return logs ? arrivalsOf(account, calls, logs).some(wasDeclined) : null
}
