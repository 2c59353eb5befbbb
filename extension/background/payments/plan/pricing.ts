import { size } from 'viem'
import type { AccountState } from '../../../core/chain/account.ts'
import { estimateOperation, ranOutOfGas } from '../../../core/chain/estimate.ts'
import { gasCeiling, headroom, maxCalldataBytes, type MeasuredCall } from '../../../core/chain/gas.ts'
import { THROTTLED_BYTES } from '../../../core/chain/rollups.ts'
import { contractsAt, missingOf, schemeAmong, statusOf } from '../../../core/chain/shared-contracts.ts'
import { simulateCalls, simulatePayments } from '../../../core/chain/simulate.ts'
import { standInTransaction } from '../../../core/chain/stand-in.ts'
import { tokenSaidNo } from '../../../core/chain/tokens.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { creationTransaction } from '../../../core/protocol/calldata.ts'
import { choiceOf } from '../../../core/protocol/keys.ts'
import { scopeOf, type Operation } from '../../../core/protocol/operation.ts'
import { transactionCost, transferCost } from '../../accounts/costs.ts'
import { coins, contractsNotice, refusesContracts } from '../../accounts/notices.ts'
import { blocker, join, NOTHING, warning, warnsOf, willFail, type Findings, type Situation } from './plan.ts'
import { quoteAfter, quoted, type Quote } from './quote.ts'
import { checkArrivals } from './token-checks.ts'

// Whether an operation would go through, and at what cost. Nothing here has a real signature.

/** What is allowed for a call that depends on an earlier one, where the node cannot simulate them together. */
const UNSIMULATED_GAS = 500_000n

export type Origin = Pick<Operation, 'chainId' | 'firstKeys' | 'version'>

export function nameOfCall(position: number, count: number): string {
  return count === 1 ? 'This' : `Call ${position + 1} of ${count}`
}

export function accountShortfall({ network }: Situation, held: bigint, total: bigint): Findings {
  const text = `The account holds ${coins(network, held)}, which is ${coins(network, total - held)} too little.`
  return blocker({ code: 'balance', text })
}

interface Trial {
  /** What was found before this trial. */
  before: Findings
  /** What notices call each call, if their positions say too little. */
  names?: readonly string[]
}

/** Simulates calls from an account. `dependent` calls may need what an earlier one did, such as an approval. */
export async function measureCalls(
  situation: Situation,
  origin: Origin,
  calls: readonly Payload[],
  { created, dependent, names, before }: Trial & { created: boolean; dependent: boolean },
): Promise<{ measured: MeasuredCall[]; found: Findings }> {
  const { account } = scopeOf(origin)
  const canCreate = !created && statusOf(situation.ground, contractsAt(origin.version, [])) === 'ready'
  const creation = canCreate ? creationTransaction(origin.firstKeys, origin.version) : undefined
  const balance = await situation.balanceOf(account)
  const total = calls.reduce((sum, { value }) => sum + value, 0n)
  const unmeasured = calls.map((call) => ({ ...call, used: 0n }))
  if (total > balance && !dependent) return { measured: unmeasured, found: accountShortfall(situation, balance, total) }
  const simulate = dependent ? simulateCalls : simulatePayments
  const { inOrder, results } = await simulate(situation.client, account, calls, creation)
  // A dependent call may spend ETH that an earlier one brought in, as when WETH is unwrapped.
  const isShort = total > balance && !(inOrder && results.every((result) => 'gas' in result))
  const found = [
    isShort ? accountShortfall(situation, balance, total) : NOTHING,
    await checkArrivals(situation, account, calls, { inOrder, results }, { dependent, before }),
  ]
  const measured = unmeasured.map((call, i) => {
    const result = results[i]!
    const which = names?.[i] ?? nameOfCall(i, calls.length)
    if (call.to === account) found.push(willFail('an account cannot pay or call itself', which))
    if ('gas' in result) {
      if (tokenSaidNo(call, result.returned)) found.push(willFail('the token refuses it', which))
      return { ...call, used: result.gas }
    }
    if (inOrder || !dependent || i === 0) {
      found.push(willFail(result.failure, which))
      return call
    }
    const text = `${which} could not be tried, because this node cannot simulate calls in order. If it fails, only the fee is spent.`
    found.push(warning({ code: 'unsimulated', text }))
    return { ...call, used: UNSIMULATED_GAS }
  })
  return { measured, found: join(...found) }
}

/** Why the chain cannot run an operation under these keys, or to these new ones. */
function checkContracts(situation: Situation, { version, keys, action }: Operation): Findings {
  const all = action.kind === 'keyChange' ? [keys, action.next] : [keys]
  const needed = contractsAt(
    version,
    all.map(({ verifier }) => verifier),
  )
  const contracts = statusOf(situation.ground, needed)
  const notice = contractsNotice({ contracts, network: situation.network })
  if (!notice) return NOTHING
  if (contracts !== 'missing') return blocker(notice)
  const algorithm = schemeAmong(missingOf(situation.ground, needed))
  if (situation.contracts !== 'ready') return blocker({ ...notice, algorithm })
  const text = `The ${algorithm} verifier is not on ${situation.network.name} yet, and these keys need it. Set it up first.`
  return blocker({ code: 'contracts', text, algorithm })
}

function tooLarge({ network }: Situation, what: string): Findings {
  return blocker({ code: 'too-large', text: `This is more than one transaction on ${network.name} can hold: ${what}.` })
}

/** Says what a transaction's size means on this network. */
export function checkSize(situation: Situation, { data }: Payload): Findings {
  const { rollup, network } = situation
  const [bytes, most] = [size(data), maxCalldataBytes(rollup)]
  const [has, may] = [bytes, most].map((count) => count.toLocaleString('en-US'))
  if (bytes > most) return tooLarge(situation, `it has ${has} bytes, and the limit is ${may}`)
  if (rollup !== 'op-stack' || bytes <= THROTTLED_BYTES) return NOTHING
  const text = `This transaction has ${has} bytes. While ${network.name} is busy, it may hold back one of this size. It then stays pending, and a higher fee does not help.`
  return warning({ code: 'throttled', text })
}

interface MeasuredTrial extends Trial {
  state: AccountState | null
  measured: readonly MeasuredCall[]
}

/** A blocked operation cannot be estimated, so its review shows the cost of a plain payment. */
function quoteBlocked(
  situation: Situation,
  { version, keys, device }: Operation,
  { state }: MeasuredTrial,
  found: Findings,
): Promise<Quote> {
  return quoted(found, transferCost(situation, version, choiceOf(keys), device ? 'express' : state ? 'later' : 'first'))
}

async function quoteByEstimate(
  situation: Situation,
  operation: Operation,
  payload: Payload,
  trial: MeasuredTrial,
): Promise<Quote> {
  const { client, head, rollup } = situation
  const { state, measured, names, before } = trial
  const { action } = operation
  const estimate = await estimateOperation(client, operation, state, measured)
  const reserve = headroom(
    operation.version,
    action.kind === 'batch' ? action.calls : [{ gas: operation.terms?.gas ?? 0n }],
  )
  const ceiling = await gasCeiling(client, head, rollup, 'limit' in estimate ? estimate.limit + reserve : head.gasLimit)
  if ('failure' in estimate && !ranOutOfGas(estimate, measured, ceiling)) {
    const { failure, failedCall } = estimate
    const which = failedCall === null ? 'This' : (names?.[failedCall] ?? nameOfCall(failedCall, measured.length))
    const passedAlone = failedCall !== null && !warnsOf(before, 'unsimulated')
    const found = passedAlone ? blocker(refusesContracts(failure, which)) : willFail(failure, which)
    return quoteBlocked(situation, operation, trial, found)
  }
  if ('failure' in estimate || estimate.limit + reserve > ceiling) {
    const found = tooLarge(situation, `it needs more than ${ceiling.toLocaleString('en-US')} gas`)
    return quoteBlocked(situation, operation, trial, found)
  }
  const gas = { expected: estimate.expected, limit: estimate.limit + reserve }
  return quoted(NOTHING, transactionCost(situation, payload, gas))
}

/** The cost of an operation whose calls have been measured. */
export async function quoteOperation(situation: Situation, operation: Operation, trial: MeasuredTrial): Promise<Quote> {
  const payload = await standInTransaction(operation)
  const found = join(checkContracts(situation, operation), checkSize(situation, payload))
  // A missing backup does not keep the operation from running, and the user should see its real cost.
  const isBlocked = join(trial.before, found).blockers.some(({ code }) => code !== 'backup')
  if (isBlocked) return quoteBlocked(situation, operation, trial, found)
  return quoteAfter(found, quoteByEstimate(situation, operation, payload, trial))
}
