import { TwofoldError } from '../../../core/base/errors.ts'
import { minedNonce } from '../../../core/chain/nonces.ts'
import { nonceTest, probe } from '../../../core/chain/probe.ts'
import { paymentCall } from '../../../core/chain/tokens.ts'
import { choiceOf, keysHash } from '../../../core/protocol/keys.ts'
import { weakeningWarning } from '../../../core/protocol/strength.ts'
import { unpaidPart } from '../outbox/declined.ts'
import { isDue, type Entry } from '../outbox/entry.ts'
import { CANCELLATION, MOVED_ON } from '../outbox/follow-up.ts'
import { isAuthentic } from '../outbox/seal.ts'
import { trueSummary } from './describe.ts'
import { offeredEntry } from './follow-up.ts'
import { plainCost } from './funding.ts'
import { addOperation, deadlineOf, requireKeys } from './operation-step.ts'
import { addPlainStep, type IntentOf, type Plan } from './plan.ts'
import { addForeign } from './signed.ts'

// The ways out of a row that need new rows: trying an unpaid one again, and using up the nonces that a row waits for.

/** Each takes a transaction. A row that is further ahead catches up in several goes. */
const MAX_FILLED = 5

/** The same payments as the row's, at today's fee and with a new deadline. Confirming it removes the old row. */
export async function planRetry(plan: Plan, { entryId }: IntentOf<'retry'>): Promise<void> {
  const entry = await offeredEntry(plan, 'retry', entryId)
  const unpaid = unpaidPart(entry)
  const { request } = unpaid
  plan.replaces = entryId
  if (request.type === 'foreign') return addForeign(plan, entry.operation!)
  // Without a seal, what is shown is read from the request that will be signed, whatever operation the row holds.
  const authentic = isAuthentic(await plan.wallet.guard.sealer(), entry)
  const summary = authentic ? unpaid.summary : await trueSummary(plan, { ...entry, request, operation: null, seal: '' })
  if (request.type === 'plain') {
    // Such as the gas that follows a rotation, which must not go to keys that are not in force.
    if (!isDue(entry, await plan.wallet.outbox.onChain(entry.chainId))) {
      plan.blockers.push({ code: 'other', text: 'The step before this one has not gone through. Try that one first.' })
    }
    return addPlainStep(plan, summary, request.payload, await plainCost(plan, summary.from, request.payload))
  }
  const { action } = request
  if (action.kind === 'keyChange') {
    const inForce = requireKeys(plan)
    // Keys that have ruled anywhere may have been rotated away since, so Rotate has to judge them afresh.
    const isNew = plan.account.keys.some(({ hash, status }) => hash === keysHash(action.next) && status !== 'ruled')
    if (!authentic || !isNew || request.keysHash !== inForce.hash) {
      throw new TwofoldError('This key change is out of date. Dismiss it, and rotate the keys anew.')
    }
    const weaker = weakeningWarning(choiceOf(inForce.keys), choiceOf(action.next))
    if (weaker) plan.warnings.push({ code: 'other', text: weaker })
  }
  const renewed = action.kind === 'transfer' ? action : { ...action, deadline: deadlineOf(plan) }
  await addOperation(plan, summary, renewed, { dependent: summary.payments.length === 0 })
}

function effect(nonce: bigint | number, then: string): { label: string; value: string }[] {
  return [{ label: 'Effect', value: `Uses nonce ${nonce} and pays nobody. ${then}` }]
}

async function fillAccountNonces(plan: Plan, { operation }: Entry): Promise<void> {
  const next = plan.state?.nonce ?? 0n
  const then = 'Once its turn has come, whoever holds the signed payment can execute it, until you cancel it.'
  for (let nonce = next; nonce < operation!.nonce && nonce < next + BigInt(MAX_FILLED); nonce++) {
    await addOperation(plan, { title: 'Catch up', payments: [], details: effect(nonce, then) }, CANCELLATION, { nonce })
  }
}

async function fillPayerNonces(plan: Plan, { attempts }: Entry): Promise<void> {
  const { payer, nonce: waiting } = attempts.at(-1)!
  const mined = await minedNonce(
    plan.client,
    payer,
    await probe(plan.client, plan.head, nonceTest(payer), payer),
    waiting,
  )
  const payload = paymentCall(null, payer, 0n)
  const cost = await plainCost(plan, payer, payload)
  const then = 'It takes the place of any other transaction with that nonce. The waiting one can then be mined.'
  for (let nonce = mined; nonce < Math.min(waiting, mined + MAX_FILLED); nonce++) {
    const summary = { title: 'Catch up', from: payer, payments: [], details: effect(nonce, then), choice: null }
    addPlainStep(plan, summary, payload, cost, nonce)
  }
}

export async function planCatchUp(plan: Plan, { entryId }: IntentOf<'catchUp'>): Promise<void> {
  const entry = await offeredEntry(plan, 'catchUp', entryId)
  await (entry.cause === 'gap' ? fillPayerNonces : fillAccountNonces)(plan, entry)
  if (plan.steps.length === 0) throw new TwofoldError(MOVED_ON)
}
