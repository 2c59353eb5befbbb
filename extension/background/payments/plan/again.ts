import type { Hex } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { minedNonce } from '../../../core/chain/nonces.ts'
import { nonceTest, probe } from '../../../core/chain/probe.ts'
import { paymentCall } from '../../../core/chain/tokens.ts'
import { choiceOf, keysHash, type Keys } from '../../../core/protocol/keys.ts'
import { callsOf } from '../../../core/protocol/operation.ts'
import { weakeningWarning } from '../../../core/protocol/strength.ts'
import { unpaidPart } from '../outbox/declined.ts'
import { isDue, type Entry } from '../outbox/entry.ts'
import { CANCELLATION, MOVED_ON } from '../outbox/follow-up.ts'
import { isAuthentic } from '../outbox/seal.ts'
import { trueSummary } from './describe.ts'
import { offeredEntry } from './follow-up.ts'
import { deadlineOf, requireKeys, withOperation } from './operation-step.ts'
import { plainStep, pricedStep, quotePlain } from './plain-step.ts'
import {
  blocker,
  join,
  NOTHING,
  warning,
  type Findings,
  type IntentOf,
  type RetryPlan,
  type Situation,
  type StepsPlan,
} from './plan.ts'
import { requireCost } from './quote.ts'
import { foreignStep } from './signed.ts'

// The ways out of a row that need new rows: trying an unpaid one again, and using up the nonces that a row waits for.

/** Each takes a transaction. A row that is further ahead catches up in several goes. */
const MAX_FILLED = 5

/** A key change is tried again only if its row is as it was confirmed, and the keys on both sides still fit. */
function checkKeyChange(situation: Situation, signedUnder: Hex, next: Keys, authentic: boolean): Findings {
  const inForce = requireKeys(situation)
  // Keys that have ruled anywhere may have been rotated away since, so Rotate has to judge them afresh.
  const isNew = situation.account.keys.some(({ hash, status }) => hash === keysHash(next) && status !== 'ruled')
  if (!authentic || !isNew || signedUnder !== inForce.hash) {
    throw new TwofoldError('This key change is out of date. Dismiss it, and rotate the keys anew.')
  }
  const weaker = weakeningWarning(choiceOf(inForce.keys), choiceOf(next))
  return weaker ? warning({ code: 'other', text: weaker }) : NOTHING
}

/**
 * The gas that follows a rotation must not go to keys that are not in force, nor a move to an account that is not set
 * up. Only the parts of a list, an operation after an operation, may be tried again in any order.
 */
function checkOrder(entry: Entry, entries: readonly Entry[]): Findings {
  const earlier = entries.filter(({ id, replaces }) => id === entry.after || replaces === entry.after)
  const depends = [entry, ...earlier].some(({ request }) => request.type === 'plain')
  if (!depends || isDue(entry, entries)) return NOTHING
  return blocker({ code: 'other', text: 'The step before this one has not gone through. Try that one first.' })
}

async function stepsOfRetry(situation: Situation, entry: Entry): Promise<StepsPlan> {
  const { wallet } = situation
  const unpaid = unpaidPart(entry)
  const { request } = unpaid
  if (request.type === 'foreign') return foreignStep(situation, entry.operation!)
  // Without a seal, what is shown is read from the request that will be signed, whatever operation the row holds.
  const authentic = isAuthentic(await wallet.guard.sealer(), entry)
  const { summary, found } = authentic
    ? { summary: unpaid.summary, found: NOTHING }
    : await trueSummary(situation, { ...entry, request, operation: null, seal: '' })
  const order = checkOrder(entry, await wallet.outbox.onChain(entry.chainId))
  if (request.type === 'plain') return join(found, order, await plainStep(situation, summary, request.payload))
  const { action } = request
  const checked =
    action.kind === 'keyChange'
      ? join(found, checkKeyChange(situation, request.keysHash, action.next, authentic))
      : join(found, order)
  const renewed = action.kind === 'transfer' ? action : { ...action, deadline: deadlineOf(situation) }
  // Whether to register, or to close along the way, is decided afresh.
  const { slotChange } = request.signing ?? {}
  const change = callsOf(action).length === 0 && slotChange?.kind !== 'register' && authentic ? slotChange : undefined
  return withOperation(situation, checked, summary, renewed, { dependent: summary.payments.length === 0, change })
}

/** The same payments as the row's, at today's fee and with a new deadline. Confirming it removes the old row. */
export async function planRetry(situation: Situation, { entryId }: IntentOf<'retry'>): Promise<RetryPlan> {
  const plan = await stepsOfRetry(situation, await offeredEntry(situation, 'retry', entryId))
  return { ...plan, kind: 'retry', replaces: entryId }
}

function effect(nonce: bigint | number, then: string): { label: string; value: string }[] {
  return [{ label: 'Effect', value: `Uses nonce ${nonce} and pays nobody. ${then}` }]
}

async function fillAccountNonces(situation: Situation, { operation }: Entry): Promise<StepsPlan> {
  const next = situation.state?.nonce ?? 0n
  const then = 'Once its turn has come, whoever holds the signed payment can execute it, until you cancel it.'
  let plan = NOTHING
  for (let nonce = next; nonce < operation!.nonce && nonce < next + BigInt(MAX_FILLED); nonce++) {
    const description = { title: 'Catch up', payments: [], details: effect(nonce, then) }
    plan = await withOperation(situation, plan, description, CANCELLATION, { nonce })
  }
  return plan
}

async function fillPayerNonces(situation: Situation, { attempts }: Entry): Promise<StepsPlan> {
  const { payer, nonce: waiting } = attempts.at(-1)!
  const mined = await minedNonce(
    situation.client,
    payer,
    await probe(situation.client, situation.head, nonceTest(payer), payer),
    waiting,
  )
  const payload = paymentCall(null, payer, 0n)
  const quote = await quotePlain(situation, payer, payload)
  const cost = requireCost(quote)
  const then = 'It takes the place of any other transaction with that nonce. The waiting one can then be mined.'
  let plan = join(quote.found)
  for (let nonce = mined; nonce < Math.min(waiting, mined + MAX_FILLED); nonce++) {
    const summary = { title: 'Catch up', from: payer, payments: [], details: effect(nonce, then), choice: null }
    plan = join(plan, pricedStep(situation, summary, payload, cost, nonce))
  }
  return plan
}

export async function planCatchUp(situation: Situation, { entryId }: IntentOf<'catchUp'>): Promise<StepsPlan> {
  const entry = await offeredEntry(situation, 'catchUp', entryId)
  const plan = await (entry.cause === 'gap' ? fillPayerNonces : fillAccountNonces)(situation, entry)
  if (plan.steps.length === 0) throw new TwofoldError(MOVED_ON)
  return plan
}
