import type { Address, Hex } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { heldTokens, probe } from '../../../core/chain/probe.ts'
import { assertChoice, choiceId, signedAlgorithm, type KeyChoice } from '../../../core/protocol/choice.ts'
import { choiceOf } from '../../../core/protocol/keys.ts'
import { outsideOwnerShape } from '../../../core/protocol/outside-owner-shape.ts'
import { isOwnerOf } from '../../../core/protocol/outside-owner.ts'
import { KEY_ORIGINS, weakeningWarning } from '../../../core/protocol/strength.ts'
import { feeAddressOf, firstKeys } from '../../accounts/accounts.ts'
import { assertHasDevices } from '../../accounts/devices.ts'
import { assertOutside } from '../../accounts/guarded-accounts.ts'
import { freshKeys, newerKeys, newerKeysView } from '../../accounts/next-keys.ts'
import { BACKUP_FIRST } from '../../accounts/notices.ts'
import { tokensOf } from '../../accounts/settings.ts'
import type { KeyRecord } from '../../vault/contents.ts'
import { deadlineOf, requireKeys, withOperation } from './operation-step.ts'
import { tokenStep, withEthStep } from './plain-step.ts'
import {
  blocker,
  chargedTo,
  join,
  NOTHING,
  warning,
  type Findings,
  type IntentOf,
  type Situation,
  type StepsPlan,
} from './plan.ts'

/** The keys of another network that the user has picked, if they are still the newest. */
async function reusedKeys(situation: Situation, hash: Hex, choice: KeyChoice): Promise<KeyRecord> {
  const newer = newerKeys(situation.account, requireKeys(situation))
  const fits = newer?.hash === hash && choiceId(choiceOf(newer.keys)) === choiceId(choice)
  if (fits && (await newerKeysView(situation.contents, situation.account, newer)).reusable) return newer
  throw new TwofoldError("These are not the account's newest keys. Nothing was signed. Go back, and make new ones.")
}

/** A rotation may be urgent, so a token that cannot move, or for which gas is lacking, does not hold it up. */
async function withTokensMoved(
  situation: Situation,
  before: StepsPlan,
  from: Address,
  to: Address,
): Promise<StepsPlan> {
  const listed = tokensOf(await situation.wallet.settings.get(), situation.network.chainId)
  if (listed.length === 0) return before
  const questions = listed.map(({ address }) => heldTokens(address, from))
  const held = await probe(situation.client, situation.head, questions)
  let plan = before
  for (const [i, token] of listed.entries()) {
    const amount = held[i]
    if (!amount) continue
    const step = await tokenStep(situation, { title: 'Move a token to the new fee address', from, to }, token, amount)
    const longer = join(plan, step)
    const moves = step.blockers.length === 0 && chargedTo(longer, from) <= (await situation.balanceOf(from))
    const text = `The ${token.symbol} on the old fee address cannot move along now. The home screen keeps showing it.`
    plan = moves ? longer : join(plan, warning({ code: 'other', text }))
  }
  return plan
}

/** The plan, and then the added tokens and all the gas money of one fee address sent to another. */
export async function withGasMoved(
  situation: Situation,
  before: StepsPlan,
  from: Address,
  to: Address,
): Promise<StepsPlan> {
  const withTokens = await withTokensMoved(situation, before, from, to)
  const leg = { title: 'Move gas to the new fee address', from, to }
  return (await withEthStep(situation, withTokens, leg, { keep: 0n })).plan
}

const OWNERS = { passkey: 'A passkey', hardware: 'A hardware wallet', vault: 'A key in this wallet' }

function checkOwner({ account, recovery, network }: Situation, inForce: KeyRecord, next: KeyRecord): Findings {
  if (!next.outside) {
    const text =
      'The owner moves back into this wallet. Whoever gets your phrase, or this browser with its password, can then take everything.'
    return inForce.outside ? warning({ code: 'other', text }) : NOTHING
  }
  if (!recovery?.terms) {
    return blocker({
      code: 'recovery',
      text: `No phrase brings a lost passkey or hardware wallet back. Set a recovery sheet on ${network.name} first.`,
    })
  }
  if (isOwnerOf(next.outside, inForce.keys)) return NOTHING
  const others = firstKeys(account).outside
    ? 'the earlier owner still rules'
    : 'your phrase alone still moves the funds'
  return warning({
    code: 'other',
    text: `This holds on ${network.name} alone. On other networks ${others}, until you change it there too.`,
  })
}

export async function planRotation(
  situation: Situation,
  { choice, moveGas, reuse, owner }: IntentOf<'rotate'>,
): Promise<StepsPlan> {
  assertChoice(choice)
  const { wallet, contents, account } = situation
  const inForce = requireKeys(situation)
  if (owner) assertHasDevices(account)
  const outside = owner === 'vault' ? undefined : owner ? outsideOwnerShape.parse(owner) : inForce.outside
  const next = reuse
    ? await reusedKeys(situation, reuse, choice)
    : await freshKeys(wallet, contents, account, inForce, choice, outside)
  if (owner) assertOutside(contents, next)
  const weaker = weakeningWarning(choiceOf(inForce.keys), choice)
  const notNew = 'These keys are not new: they have ruled on another network. If they may have leaked, make new ones.'
  const found = join(
    next.copy === 'none' ? blocker(BACKUP_FIRST) : NOTHING,
    weaker ? warning({ code: 'other', text: weaker }) : NOTHING,
    checkOwner(situation, inForce, next),
    reuse ? warning({ code: 'other', text: notNew }) : NOTHING,
  )
  const origin = reuse ? KEY_ORIGINS[(await newerKeysView(contents, account, next)).origin] : 'Made here, now'
  const details = [
    { label: 'New protection', value: choice.protection[0]!.toUpperCase() + choice.protection.slice(1) },
    { label: 'New algorithm', value: signedAlgorithm(choice) },
    { label: 'Origin of the keys', value: origin },
    ...(next.outside || inForce.outside ? [{ label: 'New owner', value: OWNERS[next.outside?.kind ?? 'vault'] }] : []),
    ...(next.outside?.kind === 'hardware' ? [{ label: 'Its address', value: next.outside.address }] : []),
    { label: 'New fee address', value: feeAddressOf(next) },
  ]
  const action = { kind: 'keyChange', next: next.keys, deadline: deadlineOf(situation) } as const
  const title = owner ? 'Change the owner' : 'Rotate keys'
  const rotation = await withOperation(situation, found, { title, payments: [], details }, action)
  if (!moveGas || !situation.route.stepsMayFollow) return rotation
  return withGasMoved(situation, rotation, feeAddressOf(inForce), feeAddressOf(next))
}
