import { readAccount, type AccountState } from '../../../core/chain/account.ts'
import { tryTransaction, withMargin } from '../../../core/chain/gas.ts'
import { InputError } from '../../../core/input/errors.ts'
import { operationTransaction } from '../../../core/protocol/calldata.ts'
import { keysHash } from '../../../core/protocol/keys.ts'
import { readOperationFile } from '../../../core/protocol/operation-file.ts'
import {
  callsOf,
  operationHash,
  scopeOf,
  type Operation,
  type SignedOperation,
} from '../../../core/protocol/operation.ts'
import { transactionCost, type Cost } from '../../accounts/costs.ts'
import type { Summary } from '../views.ts'
import { describeOperation } from './describe.ts'
import { payerFor } from './operation-step.ts'
import { termsOf, willFail, type IntentOf, type Plan } from './plan.ts'
import { measureCalls, priceOperation } from './pricing.ts'

// Operations whose nonce is already fixed: those that another wallet exported, and our own when they are sent again.

/** The account's state. It blocks the plan if the account would refuse the operation. */
async function checkPlace(plan: Plan, operation: Operation): Promise<AccountState | null> {
  const { action, nonce, keys, firstKeys } = operation
  const { account } = scopeOf(operation)
  const state = account === plan.account.address ? plan.state : await readAccount(plan.client, account)
  const next = state?.nonce ?? 0n
  if (nonce < next) plan.blockers.push(willFail('it has already been executed, or its nonce went to another operation'))
  if (nonce > next) plan.blockers.push(willFail('an earlier operation of its account has to go first'))
  if (keysHash(keys) !== (state?.keysHash ?? keysHash(firstKeys))) {
    plan.blockers.push(willFail('its keys do not rule the account on this network'))
  }
  if (action.kind !== 'transfer' && action.deadline < plan.head.timestamp) {
    plan.blockers.push(willFail('its deadline has passed'))
  }
  return state
}

/** The cost of an operation at a fixed nonce, whose signatures the node must not see yet. */
export async function priceAtNonce(plan: Plan, operation: Operation): Promise<Cost> {
  const state = await checkPlace(plan, operation)
  const calls = await measureCalls(plan, operation, callsOf(operation.action), { created: !!state, dependent: true })
  return priceOperation(plan, operation, state, calls)
}

/** For signatures that the node has seen already. They settle the gas where stand-ins fall short. */
export async function priceByNode(plan: Plan, operation: SignedOperation, payer: Summary['from']): Promise<Cost> {
  const cost = await priceAtNonce(plan, operation)
  if (plan.blockers.length > 0) return cost
  const payload = { ...(await operationTransaction(operation)), value: 0n }
  const trial = await tryTransaction(plan.client, payer, payload)
  if ('failure' in trial) plan.blockers.push(willFail(trial.failure))
  if ('failure' in trial || trial.gas <= cost.gas.limit) return cost
  return transactionCost(plan, payload, { expected: trial.gas, limit: withMargin(trial.gas) })
}

async function summaryOf(plan: Plan, operation: SignedOperation): Promise<Summary> {
  const { title, details = [], ...summary } = await describeOperation(plan, operation)
  return {
    ...summary,
    title: title === 'Cancellation' ? 'Submit a signed cancellation' : 'Submit a signed operation',
    details: [{ label: 'Nonce', value: `${operation.nonce}` }, ...details],
  }
}

/** Returns the id of this account's own entry if the file is its export: that row is then sent, not a second one. */
export async function planSubmit(plan: Plan, { file }: IntentOf<'submit'>): Promise<string | null> {
  const { wallet, network, account } = plan
  const operation = await readOperationFile(file)
  if (operation.chainId !== network.chainId) {
    throw new InputError(
      `This operation is for chain ${operation.chainId}, but ${network.name} is chain ${network.chainId}. Switch networks first.`,
    )
  }
  const hash = operationHash(operation)
  const own = (await wallet.outbox.onChain(network.chainId)).find(
    (entry) =>
      entry.accountId === account.id &&
      entry.state === 'executable' &&
      entry.operation &&
      operationHash(entry.operation) === hash,
  )
  if (!own) await addForeign(plan, operation)
  return own?.id ?? null
}

export async function addForeign(plan: Plan, operation: SignedOperation): Promise<void> {
  const payer = payerFor(plan, operation.keys, plan.feeAddress)
  if (!payer) throw new InputError('This operation is already exported. Choose an address that pays for it.')
  const cost = await priceAtNonce(plan, operation)
  const request = { type: 'foreign', account: scopeOf(operation).account } as const
  plan.steps.push({ summary: await summaryOf(plan, operation), request, terms: termsOf(plan, payer, cost), operation })
  plan.charges.push({ payer, cost, value: 0n })
}
