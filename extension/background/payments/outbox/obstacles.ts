import { tryTransaction } from '../../../core/chain/gas.ts'
import { refusalOf } from '../../../core/chain/node-errors.ts'
import { simulateCalls, simulatePayments } from '../../../core/chain/simulate.ts'
import { tokenSaidNo } from '../../../core/chain/tokens.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { creationTransaction } from '../../../core/protocol/calldata.ts'
import { callsOf, type Action } from '../../../core/protocol/operation.ts'
import { firstKeys } from '../../accounts/accounts.ts'
import { coins } from '../../accounts/notices.ts'
import type { AccountRecord } from '../../vault/contents.ts'
import { type Terms } from './entry.ts'
import { type Moment } from './moment.ts'

// What the review showed is checked once more before a row is signed or sent, since the chain may have moved.

export const UNSEALED =
  'It was stored by an earlier version of Twofold, or changed outside the wallet, so it needs a new review.'
export const RESTARTED = 'The browser was restarted before its turn came, so it needs a new review.'
export const TOO_LATE = 'It could not start within an hour.'
export const KEYS_CHANGED = "The account's keys have changed since you confirmed it."
export const UNSEEN_RECOVERY = 'Someone has started a recovery of this account since the review. Look at that first.'
export const NO_CONTRACTS = "Twofold's contracts are not on this network. Set it up first."
export const NONCE_GONE = 'Its nonce has been used in the meantime, so it is no longer needed.'

/** A reason not to go on, as a sentence. */
export type Obstacle = string | null

export function unaffordable({ head, network }: Moment, terms: Terms | null, value: bigint, held: bigint): Obstacle {
  if (!terms) return null
  if ((head.baseFee ?? 0n) > terms.fees.maxPrice) return 'The network fee has risen above what you approved.'
  const missing = terms.maximum + value - held
  return missing > 0n ? `${terms.payer} needs ${coins(network, missing)} more.` : null
}

/** The node tries the real transaction first: that costs nothing, whereas a revert costs the fee. */
export async function trialObstacle({ client }: Moment, { payer, gas }: Terms, payload: Payload): Promise<Obstacle> {
  const attempt = (): ReturnType<typeof tryTransaction> => tryTransaction(client, payer, payload)
  try {
    // One refusal may be a hiccup of one node behind the endpoint.
    const trial = await attempt().catch((error: unknown) => (refusalOf(error) ? attempt() : Promise.reject(error)))
    if ('failure' in trial) return `It would fail: ${trial.failure}.`
    if (trial.gas <= gas) return null
    const [needed, approved] = [trial.gas, gas].map((amount) => amount.toLocaleString('en-US'))
    return `It now takes ${needed} gas, and you approved ${approved}. Review the new fee to go on.`
  } catch (error) {
    const refusal = refusalOf(error)
    if (refusal === undefined) throw error
    return `The node would not try it: it says “${refusal}”.`
  }
}

export async function wouldFail(
  { client }: Moment,
  account: AccountRecord,
  action: Action,
  created: boolean,
): Promise<Obstacle> {
  const calls = callsOf(action)
  const creation = created ? undefined : creationTransaction(firstKeys(account).keys, account.version)
  const arePayments = calls.every(({ data }) => data === '0x' || data.startsWith('0xa9059cbb'))
  const simulate = arePayments ? simulatePayments : simulateCalls
  const { inOrder, results } = await simulate(client, account.address, calls, creation)
  // Out of order, only the first call sees the state that it will really meet.
  for (const [i, result] of (inOrder ? results : results.slice(0, 1)).entries()) {
    if ('failure' in result) return `It would now fail: ${result.failure}.`
    if (tokenSaidNo(calls[i]!, result.returned)) return 'It would now fail: the token refuses it.'
  }
  return null
}
