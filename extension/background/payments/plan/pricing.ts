import { size } from 'viem'
import type { AccountState } from '../../../core/chain/account.ts'
import { estimateOperation, ranOutOfGas } from '../../../core/chain/estimate.ts'
import { gasCeiling, headroom, maxCalldataBytes, type MeasuredCall } from '../../../core/chain/gas.ts'
import { THROTTLED_BYTES } from '../../../core/chain/rollups.ts'
import { contractsAt, missingOf, statusOf } from '../../../core/chain/shared-contracts.ts'
import { simulateCalls, simulatePayments } from '../../../core/chain/simulate.ts'
import { standInTransaction } from '../../../core/chain/stand-in.ts'
import { tokenSaidNo } from '../../../core/chain/tokens.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { creationTransaction } from '../../../core/protocol/calldata.ts'
import { choiceOf } from '../../../core/protocol/keys.ts'
import { scopeOf, type Operation } from '../../../core/protocol/operation.ts'
import { transactionCost, transferCost, type Cost } from '../../accounts/costs.ts'
import { coins, contractsNotice, refusesContracts } from '../../accounts/notices.ts'
import type { Notice } from '../../accounts/views.ts'
import { willFail, type Plan } from './plan.ts'
import { checkArrivals } from './token-checks.ts'

// Whether an operation would go through, and at what cost. Nothing here has a real signature.

/** What is allowed for a call that depends on an earlier one, where the node cannot simulate them together. */
const UNSIMULATED_GAS = 500_000n

export type Origin = Pick<Operation, 'chainId' | 'firstKeys' | 'version'>

export function nameOfCall(position: number, count: number): string {
  return count === 1 ? 'This' : `Call ${position + 1} of ${count}`
}

export function accountShortfall({ network }: Plan, held: bigint, total: bigint): Notice {
  const text = `The account holds ${coins(network, held)}, which is ${coins(network, total - held)} too little.`
  return { code: 'balance', text }
}

/** Simulates calls from an account. `dependent` calls may need what an earlier one did, such as an approval. */
export async function measureCalls(
  plan: Plan,
  origin: Origin,
  calls: readonly Payload[],
  { created, dependent }: { created: boolean; dependent: boolean },
): Promise<MeasuredCall[]> {
  const { account } = scopeOf(origin)
  const canCreate = !created && statusOf(plan.ground, ['Factory']) === 'ready'
  const creation = canCreate ? creationTransaction(origin.firstKeys, origin.version) : undefined
  const balance = await plan.balanceOf(account)
  const total = calls.reduce((sum, { value }) => sum + value, 0n)
  const unmeasured = calls.map((call) => ({ ...call, used: 0n }))
  if (total > balance && !dependent) {
    plan.blockers.push(accountShortfall(plan, balance, total))
    return unmeasured
  }
  const simulate = dependent ? simulateCalls : simulatePayments
  const { inOrder, results } = await simulate(plan.client, account, calls, creation)
  // A dependent call may spend ETH that an earlier one brought in, as when WETH is unwrapped.
  if (total > balance && !(inOrder && results.every((result) => 'gas' in result))) {
    plan.blockers.push(accountShortfall(plan, balance, total))
  }
  await checkArrivals(plan, account, calls, { inOrder, results }, dependent)

  return unmeasured.map((call, i) => {
    const result = results[i]!
    const which = plan.callNames?.[i] ?? nameOfCall(i, calls.length)
    if (call.to === account) plan.blockers.push(willFail('an account cannot pay or call itself', which))
    if ('gas' in result) {
      if (tokenSaidNo(call, result.returned)) plan.blockers.push(willFail('the token refuses it', which))
      return { ...call, used: result.gas }
    }
    if (inOrder || !dependent || i === 0) {
      plan.blockers.push(willFail(result.failure, which))
      return call
    }
    const text = `${which} could not be tried, because this node cannot simulate calls in order. If it fails, only the fee is spent.`
    plan.warnings.push({ code: 'unsimulated', text })
    return { ...call, used: UNSIMULATED_GAS }
  })
}

/** Why the chain cannot run an operation under these keys, or to these new ones. */
function missingContracts(plan: Plan, { keys, action }: Operation): Notice | null {
  const all = action.kind === 'keyChange' ? [keys, action.next] : [keys]
  const needed = contractsAt(all.map(({ verifier }) => verifier))
  const contracts = statusOf(plan.ground, needed)
  const notice = contractsNotice({ contracts, network: plan.network })
  if (contracts !== 'missing') return notice
  const algorithm = missingOf(plan.ground, needed).findLast((name) => name !== 'Factory')
  if (plan.contracts !== 'ready') return { ...notice!, algorithm }
  const text = `The ${algorithm} verifier is not on ${plan.network.name} yet, and these keys need it. Set it up first.`
  return { code: 'contracts', text, algorithm }
}

function tooLarge({ network }: Plan, what: string): Notice {
  return { code: 'too-large', text: `This is more than one transaction on ${network.name} can hold: ${what}.` }
}

/** Says what a transaction's size means on this network. False if it cannot be sent. */
export function checkSize(plan: Plan, { data }: Payload): boolean {
  const [bytes, most] = [size(data), maxCalldataBytes(plan.rollup)]
  const [has, may] = [bytes, most].map((count) => count.toLocaleString('en-US'))
  if (bytes > most) plan.blockers.push(tooLarge(plan, `it has ${has} bytes, and the limit is ${may}`))
  else if (
    plan.rollup === 'op-stack' &&
    bytes > THROTTLED_BYTES &&
    !plan.warnings.some(({ code }) => code === 'throttled')
  ) {
    const text = `This transaction has ${has} bytes. While ${plan.network.name} is busy, it may hold back one of this size. It then stays pending, and a higher fee does not help.`
    plan.warnings.push({ code: 'throttled', text })
  }
  return bytes <= most
}

/** The cost of an operation whose calls have been measured. If the plan is blocked, it is that of a plain payment. */
export async function priceOperation(
  plan: Plan,
  operation: Operation,
  state: AccountState | null,
  calls: readonly MeasuredCall[],
): Promise<Cost> {
  const { client, head, rollup } = plan
  const { action, keys } = operation
  const usual = (): Promise<Cost> => transferCost(plan, choiceOf(keys), state !== null)
  const missing = missingContracts(plan, operation)
  if (missing) plan.blockers.unshift(missing)
  const payload = await standInTransaction(operation)
  if (!checkSize(plan, payload) || plan.blockers.some(({ code }) => code !== 'backup')) return usual()

  const estimate = await estimateOperation(client, operation, state, calls)
  const reserve = action.kind === 'batch' ? headroom(action.calls) : 0n
  const ceiling = await gasCeiling(client, head, rollup, 'limit' in estimate ? estimate.limit + reserve : head.gasLimit)
  if ('failure' in estimate && !ranOutOfGas(estimate, calls, ceiling)) {
    const { failure, failedCall } = estimate
    const which = failedCall === null ? 'This' : (plan.callNames?.[failedCall] ?? nameOfCall(failedCall, calls.length))
    const passedAlone = failedCall !== null && !plan.warnings.some(({ code }) => code === 'unsimulated')
    plan.blockers.push(passedAlone ? refusesContracts(failure, which) : willFail(failure, which))
    return usual()
  }
  if ('failure' in estimate || estimate.limit + reserve > ceiling) {
    plan.blockers.push(tooLarge(plan, `it needs more than ${ceiling.toLocaleString('en-US')} gas`))
    return usual()
  }
  return transactionCost(plan, payload, { expected: estimate.expected, limit: estimate.limit + reserve })
}
