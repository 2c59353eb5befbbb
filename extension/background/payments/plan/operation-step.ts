import { TwofoldError } from '../../../core/base/errors.ts'
import { larger, smaller } from '../../../core/chain/fees.ts'
import { minimumGas } from '../../../core/chain/gas.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { choiceOf } from '../../../core/protocol/keys.ts'
import { callsOf, type Action } from '../../../core/protocol/operation.ts'
import { firstKeys } from '../../accounts/accounts.ts'
import { unknownKeys } from '../../accounts/notices.ts'
import type { KeyRecord } from '../../vault/contents.ts'
import { competes, isOpen } from '../outbox/entry.ts'
import type { Summary } from '../views.ts'
import type { Step } from './context.ts'
import { blocker, join, NOTHING, warning, type Findings, type Situation, type StepsPlan } from './plan.ts'
import { measureCalls, quoteOperation } from './pricing.ts'
import { requireCost } from './quote.ts'
import { submitterFor } from './route.ts'

const HOUR = 3600n
/** How far the node's clock can put a deadline off. */
const CLOCK_SLACK = HOUR

export type Description = Pick<Summary, 'title' | 'payments' | 'message' | 'details'>

export function requireKeys(situation: Situation): KeyRecord {
  if (!situation.inForce) throw new TwofoldError(unknownKeys(situation).text)
  return situation.inForce
}

function secondsNow({ wallet }: Situation): bigint {
  return BigInt(Math.floor(wallet.now() / 1000))
}

/** It follows this computer's clock: a node that claims a later time would otherwise get a signature that lasts for years. */
export function deadlineOf(situation: Situation): bigint {
  const now = secondsNow(situation)
  return smaller(larger(situation.head.timestamp, now), now + CLOCK_SLACK) + situation.route.lifetime
}

/** Blocks an action whose deadline has passed by the node's clock, or is about to. */
function checkClock(situation: Situation, action: Action): Findings {
  const { timestamp } = situation.head
  if (action.kind === 'transfer' || timestamp + CLOCK_SLACK <= action.deadline) return NOTHING
  const text = `The node's clock is ${(timestamp - secondsNow(situation)) / HOUR} hours ahead of this computer's, so no deadline can be set. Nothing was signed. Check this computer's date, or choose another node.`
  return blocker({ code: 'other', text })
}

async function warnIfQueued({ wallet, network, account }: Situation): Promise<Findings> {
  const earlier = (await wallet.outbox.onChain(network.chainId)).filter(
    (entry) =>
      isOpen(entry) && competes(entry) && entry.request.type !== 'plain' && entry.request.account === account.address,
  )
  if (earlier.length === 0) return NOTHING
  const text = earlier.some(({ state }) => state === 'executable')
    ? 'An earlier operation of this account can still be executed. This one waits, unsigned, until you send or cancel that one.'
    : 'An earlier operation of this account is still under way. This one waits, unsigned, until it has settled.'
  return warning({ code: 'queued', text })
}

interface OperationOptions {
  /** Whether a call may need what an earlier one did. */
  dependent?: boolean
  /** The nonce to sign for, if it is not simply the next. */
  nonce?: bigint
  /** What notices call each call, if their positions say too little. */
  names?: readonly string[]
}

/**
 * What came `before`, and then an operation of the account. A batch's calls get the minimum gas that their simulation
 * calls for. If something before it is blocked, the node is not asked for an estimate.
 */
export async function withOperation(
  situation: Situation,
  before: Findings | StepsPlan,
  description: Description,
  draft: Action,
  { dependent = false, nonce, names }: OperationOptions = {},
): Promise<StepsPlan> {
  const { account, state, network } = situation
  const { keys, hash } = requireKeys(situation)
  const submitter = submitterFor(situation, keys, keys.owner)
  const origin = { chainId: network.chainId, firstKeys: firstKeys(account).keys, version: account.version }
  const created = state !== null
  const { measured, found } = await measureCalls(situation, origin, callsOf(draft), {
    created,
    dependent,
    names,
    before,
  })
  const action: Action =
    draft.kind === 'batch'
      ? {
          ...draft,
          calls: draft.calls.map((call, i) => ({ ...call, gas: larger(call.gas, minimumGas(measured[i]!)) })),
        }
      : draft
  const checked = join(before, checkClock(situation, draft), found)
  const operation = { ...origin, keys, nonce: state?.nonce ?? 0n, action }
  const quote = await quoteOperation(situation, operation, { state, measured, names, before: checked })
  const cost = requireCost(quote)
  const terms = submitter && submitter.terms(situation, cost)
  const step: Step = {
    summary: { ...description, from: account.address, choice: choiceOf(keys) },
    request: { type: 'operation', account: account.address, keysHash: hash, action, nonce },
    terms,
  }
  const charges = terms ? [{ terms, cost, value: 0n }] : []
  return join(checked, quote.found, await warnIfQueued(situation), { ...NOTHING, steps: [step], charges })
}

export function batchOf(situation: Situation, calls: readonly (Payload & { gas?: bigint })[]): Action {
  const signed = calls.map(({ to, value, data, gas = 0n }) => ({ to, value, data, gas }))
  return { kind: 'batch', calls: signed, deadline: deadlineOf(situation) }
}
