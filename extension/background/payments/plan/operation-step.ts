import type { Address } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { larger, smaller } from '../../../core/chain/fees.ts'
import { minimumGas } from '../../../core/chain/gas.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { choiceOf, type Keys } from '../../../core/protocol/keys.ts'
import { callsOf, type Action } from '../../../core/protocol/operation.ts'
import { firstKeys, keyOfAddress } from '../../accounts/accounts.ts'
import { unknownKeys } from '../../accounts/notices.ts'
import type { KeyRecord } from '../../vault/contents.ts'
import { competes, isOpen } from '../outbox/entry.ts'
import type { Summary } from '../views.ts'
import { termsOf, type Plan } from './plan.ts'
import { measureCalls, priceOperation } from './pricing.ts'

const HOUR = 3600n
/** How long a batch or a key change stays valid. One that is exported has to reach someone first. */
const LIFETIME = { submitted: 24n * HOUR, exported: 7n * 24n * HOUR }
/** How far the node's clock can put a deadline off. */
const CLOCK_SLACK = HOUR

export type Description = Pick<Summary, 'title' | 'payments' | 'message' | 'details'>

export function requireKeys(plan: Plan): KeyRecord {
  if (!plan.inForce) throw new TwofoldError(unknownKeys(plan).text)
  return plan.inForce
}

/**
 * It follows this computer's clock: a node that claims a later time would otherwise get a signature that lasts for
 * years. If the node's time is past it, the plan is blocked.
 */
export function deadlineOf({ head, wallet, payer, blockers }: Plan): bigint {
  const now = BigInt(Math.floor(wallet.now() / 1000))
  const start = smaller(larger(head.timestamp, now), now + CLOCK_SLACK)
  const deadline = start + (payer === 'export' ? LIFETIME.exported : LIFETIME.submitted)
  if (head.timestamp + CLOCK_SLACK > deadline) {
    const text = `The node's clock is ${(head.timestamp - now) / HOUR} hours ahead of this computer's, so no deadline can be set. Nothing was signed. Check this computer's date, or choose another node.`
    blockers.push({ code: 'other', text })
  }
  return deadline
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

async function warnIfQueued({ wallet, network, account, warnings, steps }: Plan): Promise<void> {
  if (steps.length > 0) return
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
  { dependent = false, nonce }: { dependent?: boolean; nonce?: bigint } = {},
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
  const cost = await priceOperation(plan, { ...origin, keys, nonce: state?.nonce ?? 0n, action }, state, measured)
  await warnIfQueued(plan)

  plan.steps.push({
    summary: { ...description, from: account.address, choice: choiceOf(keys) },
    request: { type: 'operation', account: account.address, keysHash: hash, action, nonce },
    terms: payer && termsOf(plan, payer, cost),
  })
  if (payer) plan.charges.push({ payer, cost, value: 0n })
}

export function batchOf(plan: Plan, calls: readonly (Payload & { gas?: bigint })[]): Action {
  const signed = calls.map(({ to, value, data, gas = 0n }) => ({ to, value, data, gas }))
  return { kind: 'batch', calls: signed, deadline: deadlineOf(plan) }
}
