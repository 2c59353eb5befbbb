import { InputError } from '../../../core/input/errors.ts'
import type { SlotChange } from '../../../core/protocol/records.ts'
import { assertHasDevices } from '../../accounts/devices.ts'
import { batchOf, withOperation } from './operation-step.ts'
import { NOTHING, type IntentOf, type Situation, type StepsPlan } from './plan.ts'

export function describeSlotChange(change: SlotChange): { title: string; effect: string } {
  if (change.kind === 'close') {
    return {
      title: 'Turn Express off',
      effect: 'Revokes every device on this network. Each later payment needs the ML-DSA key.',
    }
  }
  if (change.kind === 'open')
    return { title: 'Turn Express on', effect: 'Devices can register their keys again on this network.' }
  const device = `device ${change.slot + 1}`
  if (change.kind === 'register')
    return {
      title: `Register ${device}`,
      effect: `Registers a key as ${device}. It can then sign payments beside the owner.`,
    }
  return {
    title: `Revoke ${device}`,
    effect: `The key of ${device} signs nothing more on this network. Whoever has the ML-DSA key can register another.`,
  }
}

export function planDevices(situation: Situation, { change }: IntentOf<'devices'>): Promise<StepsPlan> {
  const { account, state } = situation
  assertHasDevices(account)
  if (change.kind === 'revoke' && !state?.devices?.[change.slot])
    throw new InputError('The account has no such device.')
  if (change.kind !== 'revoke' && (change.kind === 'close') === (state?.closed ?? false)) {
    throw new InputError(`Express is already ${state?.closed ? 'off' : 'on'} on this network.`)
  }
  const { title, effect } = describeSlotChange(change)
  const description = { title, payments: [], details: [{ label: 'Effect', value: effect }] }
  return withOperation(situation, NOTHING, description, batchOf(situation, []), { change })
}
