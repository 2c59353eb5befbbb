import { size, type Address } from 'viem'
import { larger } from '../../chain/fees.ts'
import { MAX_CALLDATA_BYTES, MAX_TRANSACTION_GAS, minimumGas, type MeasuredCall } from '../../chain/gas.ts'
import { simulateCalls } from '../../chain/simulate.ts'
import { tokenSaidNo } from '../../chain/tokens.ts'
import type { Payload } from '../../chain/transactions.ts'
import { creationTransaction } from '../../protocol/calldata.ts'
import { TwofoldError } from '../../protocol/errors.ts'
import { choiceOf, type Keys } from '../../protocol/keys.ts'
import { callsOf, scopeOf, type Action, type Operation } from '../../protocol/operation.ts'
import type { KeyRecord } from '../../vault/contents.ts'
import { firstKeys, keyOfAddress } from '../accounts.ts'
import { operationCost, type Cost } from '../costs.ts'
import { contractsNotice, eth, unknownKeys } from '../notices.ts'
import { competes, isOpen } from '../outbox/entry.ts'
import type { Summary } from '../views/payment.ts'
import { termsOf, willFail, type Plan } from './plan.ts'

const HOUR = 3600n
/** How long a batch or a key change stays valid. One that is exported has to reach someone first. */
const LIFETIME = { submitted: 24n * HOUR, exported: 7n * 24n * HOUR }
/** What is allowed for a call that depends on an earlier one, where the node cannot simulate them together. */
const UNSIMULATED_GAS = 500_000n

type Origin = Pick<Operation, 'chainId' | 'firstKeys' | 'version'>
export type Description = Pick<Summary, 'title' | 'payments' | 'message' | 'details'>

export function requireKeys(plan: Plan): KeyRecord {
  if (!plan.inForce) throw new TwofoldError(unknownKeys(plan).text)
  return plan.inForce
}

/** An idle development chain's last block can be days old, so the clock counts too. */
export function deadlineOf({ head, wallet, payer }: Plan): bigint {
  const now = larger(head.timestamp, BigInt(Math.floor(wallet.now() / 1000)))
  return now + (payer === 'export' ? LIFETIME.exported : LIFETIME.submitted)
}

/** Who pays the gas of an operation under these keys; null if it is to be exported. */
export function payerFor(plan: Plan, keys: Keys, usual: Address): Address | null {
  plan.anyoneMaySubmit = choiceOf(keys).protection !== 'anchored'
  const payer = plan.payer ?? (plan.anyoneMaySubmit ? usual : keys.owner)
  if (!plan.anyoneMaySubmit && payer !== keys.owner) {
    throw new TwofoldError('Only its own fee address can submit for an Anchored account.')
  }
  if (payer === 'export') return null
  keyOfAddress(plan.contents, payer)
  return payer
}

/** Simulates calls from an account. `dependent` calls may need what an earlier one did, such as an approval. */
export async function measureCalls(
  plan: Plan,
  origin: Origin,
  calls: readonly Payload[],
  { created, dependent }: { created: boolean; dependent: boolean },
): Promise<MeasuredCall[]> {
  const { client } = plan
  const { account } = scopeOf(origin)
  const creation =
    created || plan.contracts !== 'ready' ? undefined : creationTransaction(origin.firstKeys, origin.version)
  const [balance, { inOrder, results }, payeeBalance] = await Promise.all([
    client.getBalance({ address: account }),
    simulateCalls(client, account, calls, creation),
    // For many payees it is not worth a request each: the worst is assumed.
    calls.length === 1 ? client.getBalance({ address: calls[0]!.to }) : 0n,
  ])
  const total = calls.reduce((sum, { value }) => sum + value, 0n)
  // A dependent call may spend ETH that an earlier one brought in, as when WETH is unwrapped.
  if (total > balance && !(dependent && inOrder && results.every((result) => 'gas' in result))) {
    const text = `The account holds ${eth(balance)}, which is ${eth(total - balance)} too little.`
    plan.blockers.push({ code: 'balance', text })
  }

  return calls.map((call, i) => {
    const result = results[i]!
    const measured = { ...call, payeeExists: payeeBalance > 0n }
    const which = calls.length === 1 ? 'This' : `Call ${i + 1} of ${calls.length}`
    if (call.to === account) plan.blockers.push(willFail('an account cannot pay or call itself', which))
    if ('gas' in result) {
      if (tokenSaidNo(call, result.returned)) plan.blockers.push(willFail('the token refuses it', which))
      return { ...measured, used: result.gas }
    }
    if (inOrder || !dependent || i === 0) {
      plan.blockers.push(willFail(result.failure, which))
      return { ...measured, used: 0n }
    }
    const text = `${which} could not be tried, because this node cannot simulate calls in order. If it fails, only the fee is spent.`
    plan.warnings.push({ code: 'unsimulated', text })
    return { ...measured, used: UNSIMULATED_GAS }
  })
}

/** The cost of an operation whose calls have been measured. It blocks the plan if no node would take it. */
export async function priceOperation(
  plan: Plan,
  operation: Operation,
  calls: readonly MeasuredCall[],
  created: boolean,
): Promise<Cost> {
  const { payload, ...cost } = await operationCost(plan, operation, calls, created)
  if (cost.gas.limit > MAX_TRANSACTION_GAS || size(payload.data) > MAX_CALLDATA_BYTES) {
    plan.blockers.push({
      code: 'other',
      text: 'This is more than one transaction can hold. Split it into smaller parts.',
    })
  }
  const missing = contractsNotice(plan)
  if (missing) plan.blockers.unshift(missing)
  return cost
}

async function warnIfQueued({ wallet, network, account, warnings }: Plan): Promise<void> {
  const earlier = (await wallet.outbox.onChain(network.chainId)).filter(
    (entry) =>
      isOpen(entry) && competes(entry) && entry.request.type !== 'plain' && entry.request.account === account.address,
  )
  if (earlier.length === 0) return
  const text = earlier.some(({ state }) => state === 'executable')
    ? 'An earlier operation of this account can still be executed. This one waits, unsigned, until you send or cancel that one.'
    : 'An earlier operation of this account is still under way. This one waits, unsigned, until it has settled.'
  warnings.push({ code: 'queued', text })
}

/** Adds an operation of the plan's account. A batch's calls get the minimum gas that their simulation calls for. */
export async function addOperation(
  plan: Plan,
  description: Description,
  draft: Action,
  dependent = false,
): Promise<void> {
  const { account, state, network } = plan
  const { keys, hash } = requireKeys(plan)
  const payer = payerFor(plan, keys, keys.owner)
  const origin = { chainId: network.chainId, firstKeys: firstKeys(account).keys, version: account.version }
  const created = state !== null
  const measured = await measureCalls(plan, origin, callsOf(draft), { created, dependent })
  const action: Action =
    draft.kind === 'batch'
      ? {
          ...draft,
          calls: draft.calls.map((call, i) => ({ ...call, gas: larger(call.gas, minimumGas(measured[i]!)) })),
        }
      : draft
  const cost = await priceOperation(plan, { ...origin, keys, nonce: state?.nonce ?? 0n, action }, measured, created)
  await warnIfQueued(plan)

  plan.steps.push({
    summary: { ...description, from: account.address, choice: choiceOf(keys) },
    request: { type: 'operation', account: account.address, keysHash: hash, action },
    terms: payer && termsOf(plan, payer, cost),
  })
  if (payer) plan.charges.push({ payer, cost, value: 0n })
}

export function batchOf(plan: Plan, calls: readonly (Payload & { gas?: bigint })[]): Action {
  const signed = calls.map(({ to, value, data, gas = 0n }) => ({ to, value, data, gas }))
  return { kind: 'batch', calls: signed, deadline: deadlineOf(plan) }
}
