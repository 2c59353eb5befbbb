import type { NetworkRule } from '../../../../background/api/views.ts'
import { counted } from '../../../ui/format.ts'
import { hasOlderSheet, networksOf, type Situation } from './situation.ts'

export const STEP_BUTTONS = {
  stopRecovery: 'Stop the recovery',
  finishRecovery: 'Finish the recovery',
  restoreBackup: 'Restore a backup file',
  recover: 'Recover with the sheet',
  backup: 'Save the backup file',
  card: 'Save the account card',
  rotate: 'Rotate keys',
  move: 'Move to an Express account',
  sheet: 'Make a recovery sheet',
  changeOwner: 'Add a second device',
  allowances: 'Review the allowances',
}

export interface Step {
  action: keyof typeof STEP_BUTTONS
  /** The network on which it must be taken. */
  on: NetworkRule
  reason: string
}

/** Every step that would help, the most urgent first: a theft under way, then a loss of all funds, then of some. */
function* steps(situation: Situation): Generator<Step> {
  const { account, here, first, allowances } = situation
  const networks = networksOf(situation)
  const ruled = networks.filter(({ keys }) => keys)
  const step = (action: Step['action'], reason: string, on = here): Step => ({ action, on, reason })

  for (const on of ruled.filter(({ pending }) => pending && !pending.isOwn)) {
    yield step('stopRecovery', `Someone is recovering this account on ${on.name}. Unless that is you, stop it.`, on)
  }
  for (const on of networks.filter(({ pending }) => pending?.isOwn && pending.secondsLeft === 0)) {
    yield step('finishRecovery', `The delay of your recovery on ${on.name} is over.`, on)
  }
  for (const on of ruled.filter(({ sheetWasUsed }) => sheetWasUsed)) {
    yield step('sheet', `Someone has used the sheet that counts on ${on.name}, and can again. Replace it.`, on)
  }
  if (account.needsBackup) yield step('backup', 'Some keys of this account exist only in this browser.')
  if (account.card === 'needed') yield step('card', 'Your recovery phrase alone cannot find this account.')
  if (!here.keys) {
    if (here.pending?.isOwn) return
    const reason = `This wallet does not hold the keys that rule on ${here.name}.`
    yield step(!first.keys && here.sheet ? 'recover' : 'restoreBackup', reason)
    return
  }

  if (here.keys.choice.protection !== 'enforced') {
    yield step('move', 'The chain checks no post-quantum signature of this account.')
  }
  const hasSecondDevice = ruled.some(({ keys }) => keys!.owner !== 'vault')
  for (const on of ruled.filter(({ keys }) => keys!.isOlder)) {
    const reason = `On ${on.name}, keys that you have replaced elsewhere still rule.`
    if (on.keys!.owner !== 'vault' || !hasSecondDevice) yield step('rotate', reason, on)
    else if (on.sheet) yield step('changeOwner', reason, on)
    else yield step('sheet', `${reason} A second device needs a sheet there first.`, on)
  }
  for (const on of ruled.filter((it) => hasOlderSheet(it, situation))) {
    yield step('sheet', `On ${on.name}, a sheet that you have given up elsewhere can still take the account.`, on)
  }

  if (account.version === 1) {
    yield step('move', 'This kind of account can have neither a recovery sheet nor a second device.')
  } else {
    if (!here.sheet)
      yield step('sheet', 'A sheet brings the funds back even if this computer and your phrase are lost.')
    if (here.keys.owner === 'vault') {
      yield step(
        'changeOwner',
        'With a passkey or a hardware wallet, a stolen phrase or computer is not enough to pay.',
      )
    }
  }
  if (allowances > 0) {
    yield step('allowances', `Spenders can take tokens with no signature, by ${counted(allowances, 'open allowance')}.`)
  }
}

/** The one that would help most, or null if none would. */
export function nextStep(situation: Situation): Step | null {
  const [first = null] = steps(situation)
  return first
}
