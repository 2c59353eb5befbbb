import { TwofoldError } from '../../../core/base/errors.ts'
import { contractsFor, missingOf, schemeAmong, statusOf } from '../../../core/chain/shared-contracts.ts'
import { DEFAULT_CHOICE } from '../../../core/protocol/choice.ts'
import { hasOutsideOwner, NO_RECOVERY, type RecoveryTerms } from '../../../core/protocol/keys.ts'
import type { Transaction } from '../../../core/protocol/records.ts'
import { DAY_SECONDS } from '../../../core/protocol/recovery-delay.ts'
import { recoveryFinish } from '../../../core/protocol/v2-recovery.ts'
import { keyOfAddress } from '../../accounts/accounts.ts'
import { assertHasDevices } from '../../accounts/devices.ts'
import { contractsNotice } from '../../accounts/notices.ts'
import { pendingRecovery, unsentStart } from '../../accounts/recovery-status.ts'
import type { Summary } from '../views.ts'
import { batchOf, deadlineOf, requireKeys, withOperation } from './operation-step.ts'
import { plainStep } from './plain-step.ts'
import { blocker, join, NOTHING, warning, type IntentOf, type Situation, type StepsPlan } from './plan.ts'

const days = (seconds: number): string => `${Math.round(seconds / DAY_SECONDS).toLocaleString('en-US')} days`

export function describeRecoveryTerms({ delay }: RecoveryTerms): Pick<Summary, 'title' | 'details'> {
  if (delay === 0)
    return {
      title: 'Remove the recovery sheet',
      details: [{ label: 'Effect', value: 'No sheet can recover the account on this network.' }],
    }
  const value = `Whoever has the new sheet can take the account on this network, unless you stop it within ${days(delay)}. No earlier sheet counts here.`
  return { title: 'Set a recovery sheet', details: [{ label: 'Effect', value }] }
}

export function planRecoveryTerms(situation: Situation, { terms }: IntentOf<'recoveryTerms'>): Promise<StepsPlan> {
  const { account, network } = situation
  assertHasDevices(account)
  if (!terms && hasOutsideOwner(requireKeys(situation).keys)) {
    throw new TwofoldError(
      'An account with a passkey or a hardware wallet needs a recovery sheet. Replace the sheet instead.',
    )
  }
  const elsewhere = account.keys[0]!.keys.recovery
    ? 'the sheet that it was made with, or one that you set there, still counts'
    : 'it changes nothing'
  const text = `This holds on ${network.name} alone. On every other network ${elsewhere}.`
  const recovery = terms ?? NO_RECOVERY
  const action = { kind: 'recoveryChange', recovery, deadline: deadlineOf(situation) } as const
  return withOperation(
    situation,
    warning({ code: 'other', text }),
    { ...describeRecoveryTerms(recovery), payments: [] },
    action,
  )
}

/** Any operation stops a recovery. This one does nothing else. */
export function planStopRecovery(situation: Situation): Promise<StepsPlan> {
  if (!pendingRecovery(situation))
    throw new TwofoldError(`No recovery of this account is under way on ${situation.network.name}.`)
  const value = 'Your keys stay in force. Whoever has the sheet can start again, so replace the sheet next.'
  const description = { title: 'Stop the recovery', payments: [], details: [{ label: 'Effect', value }] }
  return withOperation(situation, NOTHING, description, batchOf(situation, []), { isStop: true })
}

/** Anyone may send these, so the account's keys play no part. */
function sentByAnyone(
  situation: Situation,
  title: string,
  effect: string,
  transaction: Transaction,
): Promise<StepsPlan> {
  const { route, feeAddress, contents } = situation
  const from = route.submitter(feeAddress)?.payer ?? feeAddress
  keyOfAddress(contents, from)
  const summary = { title, from, payments: [], details: [{ label: 'Effect', value: effect }], choice: null }
  return plainStep(situation, summary, { ...transaction, value: 0n })
}

export async function planStartRecovery(situation: Situation): Promise<StepsPlan> {
  const { wallet, account, network, ground } = situation
  const start = await unsentStart(wallet, situation)
  if (!start)
    throw new TwofoldError(
      'This recovery has started already, or its signature is no longer at hand. If it has not started, enter the sheet again.',
    )
  const needed = contractsFor(account.version, [start.algorithm, DEFAULT_CHOICE.algorithm])
  const missing = contractsNotice({ contracts: statusOf(ground, needed), network })
  if (missing) return join(blocker({ ...missing, algorithm: schemeAmong(missingOf(ground, needed)) }))
  const effect = `After ${days(start.delay)} you can put this wallet's keys in force on ${network.name}. Until then the present keys can stop it.`
  const restarts = warning({
    code: 'other',
    text: 'A recovery is under way already. This takes its place, and the delay starts again.',
  })
  const movesIn = warning({
    code: 'other',
    text: "The new keys come from this wallet's phrase, which then moves the funds alone. If someone else may have that phrase, recover in a new wallet instead.",
  })
  return join(
    pendingRecovery(situation) ? restarts : NOTHING,
    situation.inForce?.outside ? movesIn : NOTHING,
    await sentByAnyone(situation, 'Start the recovery', effect, start.transaction),
  )
}

export function planFinishRecovery(situation: Situation): Promise<StepsPlan> {
  const { account, network, recovery } = situation
  const pending = pendingRecovery(situation)
  if (!pending)
    throw new TwofoldError(
      `No recovery of this account is under way on ${network.name}. It has finished, or was stopped.`,
    )
  if (!account.keys.some(({ hash }) => hash === recovery!.pendingKeysHash)) {
    throw new TwofoldError('This recovery would give the account to keys that this wallet does not hold.')
  }
  if (pending.secondsLeft > 0) throw new TwofoldError('The delay is not over yet.')
  const effect = `This wallet's keys then rule the account on ${network.name}, and the earlier ones sign nothing more there.`
  return sentByAnyone(situation, 'Finish the recovery', effect, recoveryFinish(account.address))
}
