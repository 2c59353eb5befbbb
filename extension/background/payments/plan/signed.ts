import type { Address } from 'viem'
import { readAccount, type AccountState } from '../../../core/chain/account.ts'
import { tryTransaction, withMargin } from '../../../core/chain/gas.ts'
import { InputError } from '../../../core/input/errors.ts'
import { operationTransaction } from '../../../core/protocol/calldata.ts'
import { leafOfOperation } from '../../../core/protocol/device.ts'
import { firstKeysHashOf, keysHash } from '../../../core/protocol/keys.ts'
import { accountOf, callsOf, scopeOf, type Operation, type SignedOperation } from '../../../core/protocol/operation.ts'
import { isCancellation } from '../../../core/protocol/records.ts'
import { transactionCost, type Cost } from '../../accounts/costs.ts'
import { slotShowing } from '../../accounts/devices.ts'
import type { Summary } from '../views.ts'
import { describeOperation } from './describe.ts'
import { warnOfRecovery } from './operation-step.ts'
import { join, NOTHING, willFail, type Findings, type Situation, type StepsPlan } from './plan.ts'
import { measureCalls, quoteOperation } from './pricing.ts'
import { quoteAfter, quoted, requireCost, type Quote } from './quote.ts'
import { submitterFor } from './route.ts'

// Operations whose nonce is already fixed: those that another wallet exported, and our own when they are sent again.

/** How many nonces a cancellation of version 2 can pass over. */
const MAX_VOIDED = 255n

/** Blocks an operation that its account, in this state, would refuse. */
function checkPlace(situation: Situation, operation: Operation, state: AccountState | null): Findings {
  const { action, nonce, keys, firstKeys, terms } = operation
  const found: Findings[] = []
  const next = state?.nonce ?? 0n
  if (nonce < next) found.push(willFail('it has already been executed, or its nonce went to another operation'))
  const mayRunAhead = terms && isCancellation(operation) && nonce - next <= MAX_VOIDED
  if (nonce > next && !mayRunAhead) found.push(willFail('an earlier operation of its account has to go first'))
  if (
    keysHash(keys) !== (state?.keysHash ?? firstKeysHashOf(firstKeys)) ||
    (terms?.epoch ?? 0) !== (state?.epoch ?? 0)
  ) {
    found.push(willFail('its keys do not rule the account on this network'))
  }
  if (action.deadline !== undefined && action.deadline < situation.head.timestamp) {
    found.push(willFail('its deadline has passed'))
  }
  return join(...found, checkDevice(operation, state))
}

/** An estimate puts a stand-in into the slot, so it does not notice what is really there. */
function checkDevice(operation: Operation | SignedOperation, state: AccountState | null): Findings {
  if (!operation.device || !('signatures' in operation)) return NOTHING
  const slot = slotShowing({ ...scopeOf(operation), state, keys: operation.keys }, operation.device)
  if (!slot) return willFail('the device key that signed it is not registered, or has been revoked')
  return leafOfOperation(operation)! < slot.nextLeaf
    ? willFail('its device key has signed a later payment since')
    : NOTHING
}

async function quoteCalls(
  situation: Situation,
  operation: Operation,
  state: AccountState | null,
  before: Findings,
): Promise<Quote> {
  const options = { created: !!state, dependent: true, before }
  const { measured, found } = await measureCalls(situation, operation, callsOf(operation.action), options)
  return quoteAfter(found, quoteOperation(situation, operation, { state, measured, before: join(before, found) }))
}

/** The cost of an operation at a fixed nonce, whose signatures the node must not see yet. */
export async function quoteAtNonce(situation: Situation, operation: Operation): Promise<Quote> {
  const { account } = scopeOf(operation)
  const state =
    account === situation.account.address ? situation.state : await readAccount(situation.client, accountOf(operation))
  const found = checkPlace(situation, operation, state)
  return quoteAfter(found, quoteCalls(situation, operation, state, found))
}

async function quoteSigned(
  situation: Situation,
  operation: SignedOperation,
  payer: Address,
  cost: Cost,
): Promise<Quote> {
  const payload = { ...(await operationTransaction(operation)), value: 0n }
  const trial = await tryTransaction(situation.client, payer, payload)
  if ('failure' in trial) return { found: willFail(trial.failure), cost }
  if (trial.gas <= cost.gas.limit) return { found: NOTHING, cost }
  return quoted(NOTHING, transactionCost(situation, payload, { expected: trial.gas, limit: withMargin(trial.gas) }))
}

/** For signatures that the node has seen already. They settle the gas where stand-ins fall short. */
export async function quoteByNode(situation: Situation, operation: SignedOperation, payer: Address): Promise<Quote> {
  const quote = await quoteAtNonce(situation, operation)
  if ('error' in quote || quote.found.blockers.length > 0) return quote
  return quoteAfter(quote.found, quoteSigned(situation, operation, payer, quote.cost))
}

async function summaryOf(situation: Situation, operation: SignedOperation): Promise<Summary> {
  const { title, details = [], ...summary } = await describeOperation(situation, operation)
  return {
    ...summary,
    title: title === 'Cancellation' ? 'Submit a signed cancellation' : 'Submit a signed operation',
    details: [{ label: 'Nonce', value: `${operation.nonce}` }, ...details],
  }
}

export async function foreignStep(situation: Situation, operation: SignedOperation): Promise<StepsPlan> {
  const submitter = submitterFor(situation, operation.keys, situation.feeAddress)
  if (!submitter) throw new InputError('This operation is already exported. Choose an address that pays for it.')
  const quote = await quoteAtNonce(situation, operation)
  const cost = requireCost(quote)
  const terms = submitter.terms(situation, cost)
  const request = { type: 'foreign', account: scopeOf(operation).account } as const
  const step = { summary: await summaryOf(situation, operation), request, terms, operation }
  const stops = request.account === situation.account.address ? warnOfRecovery(situation) : NOTHING
  return join(stops, quote.found, { ...NOTHING, steps: [step], charges: [{ terms, cost, value: 0n }] })
}
