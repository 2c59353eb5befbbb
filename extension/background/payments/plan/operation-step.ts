import { TwofoldError } from '../../../core/base/errors.ts'
import { larger, smaller } from '../../../core/chain/fees.ts'
import { minimumGas, type MeasuredCall } from '../../../core/chain/gas.ts'
import type { Payload } from '../../../core/chain/transactions.ts'
import { choiceOf } from '../../../core/protocol/keys.ts'
import { callsOf, type Action } from '../../../core/protocol/operation.ts'
import { contractVersion } from '../../../core/protocol/versions.ts'
import { firstKeys } from '../../accounts/accounts.ts'
import { unknownKeys } from '../../accounts/notices.ts'
import { pendingRecovery } from '../../accounts/recovery-status.ts'
import type { KeyRecord } from '../../vault/contents.ts'
import { competes, isOpen, type Signing } from '../outbox/entry.ts'
import type { DeviceChange, Summary } from '../views.ts'
import type { Step } from './context.ts'
import { blocker, join, NOTHING, warning, type Findings, type Situation, type StepsPlan } from './plan.ts'
import { measureCalls, quoteOperation } from './pricing.ts'
import { requireCost } from './quote.ts'
import { checkCeiling, repaymentsOf, spareAfter } from './repayment.ts'
import { submitterFor } from './route.ts'
import { draftOf, wayOf, type Way } from './signing.ts'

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
export function checkClock(situation: Situation, action: Action): Findings {
  const { timestamp } = situation.head
  if (action.deadline === undefined || timestamp + CLOCK_SLACK <= action.deadline) return NOTHING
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

/** Any operation stops a pending recovery, and the user must not miss that somebody has the sheet. */
export function warnOfRecovery(situation: Situation): Findings {
  const pending = pendingRecovery(situation)
  if (!pending) return NOTHING
  const text = pending.isOwn
    ? 'This stops the recovery that you started on this network.'
    : "Someone is using this account's recovery sheet. This stops them for now. If it is not you or your heir, replace the sheet next."
  return warning({ code: 'recovery', text })
}

interface OperationOptions {
  /** Whether a call may need what an earlier one did. */
  dependent?: boolean
  /** The nonce to sign for, if it is not simply the next. */
  nonce?: bigint
  /** What notices call each call, if their positions say too little. */
  names?: readonly string[]
  /** What it does to the account's devices. */
  change?: DeviceChange
  /** Whether stopping a recovery is all that it is for, so that it needs no warning of that. */
  isStop?: boolean
  /** The ETH that all operations of the plan send, if there are several. No repayment may eat into it. */
  sends?: bigint
  /** What it repays, whatever the fee is by now. That is for Max, which has set so much aside. */
  repays?: bigint
}

/** The draft with what its version demands: a deadline, and for each call the least gas that its simulation calls for. */
function completed(situation: Situation, draft: Action, measured: readonly MeasuredCall[]): Action {
  if (draft.kind === 'batch') {
    return {
      ...draft,
      calls: draft.calls.map((call, i) => ({ ...call, gas: larger(call.gas, minimumGas(measured[i]!)) })),
    }
  }
  const needsDeadline = draft.kind === 'transfer' && contractVersion(situation.account.version).hasTerms
  return needsDeadline ? { ...draft, deadline: deadlineOf(situation) } : draft
}

/** How an operation of version 2 is signed, with all that the account could repay as its repayment. */
async function signingOf(
  situation: Situation,
  before: Findings | StepsPlan,
  action: Action,
  measured: readonly MeasuredCall[],
  { change, sends = measured.reduce((sum, { value }) => sum + value, 0n) }: OperationOptions,
): Promise<Signing & Way> {
  const steps = 'steps' in before ? before.steps : []
  const runsCode = action.kind === 'transfer' && (await situation.client.getCode({ address: action.receiver }))
  return {
    owner: requireKeys(situation).outside?.kind,
    ...(await wayOf(situation, requireKeys(situation).keys, action, steps, change)),
    ...(pendingRecovery(situation) && { stopsRecovery: true }),
    gas: runsCode ? minimumGas(measured[0]!) : 0n,
    repayment: await spareAfter(situation, sends + repaymentsOf(steps)),
  }
}

/** What the row and the review keep of it, once the fee is known. */
export function settled(
  { why, owner, ...signing }: Signing & Way,
  fee: bigint,
): { signing: Signing; shown: Summary['signing'] } {
  const repayment = smaller(signing.repayment, fee)
  return { signing: { ...signing, repayment }, shown: { express: signing.express, owner, why, repayment } }
}

/**
 * What came `before`, and then an operation of the account. If something before it is blocked, the node is not asked
 * for an estimate. `fee` is what this operation is expected to cost, on any route.
 */
export async function withOperation(
  situation: Situation,
  before: Findings | StepsPlan,
  description: Description,
  draft: Action,
  options: OperationOptions = {},
): Promise<StepsPlan & { fee: bigint }> {
  const { dependent = false, nonce, names, repays } = options
  const { account, state, network } = situation
  const { keys, hash } = requireKeys(situation)
  const submitter = submitterFor(situation, keys, situation.feeAddress)
  const origin = { chainId: network.chainId, firstKeys: firstKeys(account).keys, version: account.version }
  const created = state !== null
  const { measured, found } = await measureCalls(situation, origin, callsOf(draft), {
    created,
    dependent,
    names,
    before,
  })
  const action = completed(situation, draft, measured)
  const checked = join(before, checkClock(situation, action), found)
  const { hasTerms } = contractVersion(account.version)
  const most = hasTerms ? await signingOf(situation, before, action, measured, options) : undefined
  const operation = { ...origin, keys, nonce: state?.nonce ?? 0n, action, ...(most && draftOf(situation, most)) }
  const quote = await quoteOperation(situation, operation, { state, measured, names, before: checked })
  const cost = requireCost(quote)
  const terms = submitter && submitter.terms(situation, cost)
  const { signing, shown } = most ? settled(most, repays ?? cost.expected) : {}
  const step: Step = {
    summary: { ...description, from: account.address, choice: choiceOf(keys), ...(shown && { signing: shown }) },
    request: {
      type: 'operation',
      account: account.address,
      keysHash: hash,
      action,
      nonce,
      ...(signing && { signing }),
    },
    terms,
  }
  const charges = terms ? [{ terms, cost, value: 0n }] : []
  // The ceiling is for the whole plan, or a node could get round it by having a list split.
  const ofFee = checkCeiling(situation, repaymentsOf([...checked.steps, step]))
  const plan = join(
    options.isStop ? NOTHING : warnOfRecovery(situation),
    checked,
    quote.found,
    ofFee,
    await warnIfQueued(situation),
    { ...NOTHING, steps: [step], charges },
  )
  return { ...plan, fee: cost.expected }
}

export function batchOf(situation: Situation, calls: readonly (Payload & { gas?: bigint })[]): Action {
  const signed = calls.map(({ to, value, data, gas = 0n }) => ({ to, value, data, gas }))
  return { kind: 'batch', calls: signed, deadline: deadlineOf(situation) }
}
