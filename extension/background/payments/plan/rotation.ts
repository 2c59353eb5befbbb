import type { Address, Hex } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { heldTokens, probe } from '../../../core/chain/probe.ts'
import { assertChoice, choiceId, signedAlgorithm, type KeyChoice } from '../../../core/protocol/choice.ts'
import { choiceOf } from '../../../core/protocol/keys.ts'
import { KEY_ORIGINS, weakeningWarning } from '../../../core/protocol/strength.ts'
import { freshKeys, newerKeys, newerKeysView } from '../../accounts/next-keys.ts'
import { BACKUP_FIRST } from '../../accounts/notices.ts'
import { tokensOf } from '../../accounts/settings.ts'
import type { KeyRecord } from '../../vault/contents.ts'
import { addEthStep, addTokenStep } from './funding.ts'
import { addOperation, deadlineOf, requireKeys } from './operation-step.ts'
import { chargedTo, type IntentOf, type Plan } from './plan.ts'

/** The keys of another network that the user has picked, if they are still the newest. */
async function reusedKeys(plan: Plan, hash: Hex, choice: KeyChoice): Promise<KeyRecord> {
  const newer = newerKeys(plan.account, requireKeys(plan))
  const fits = newer?.hash === hash && choiceId(choiceOf(newer.keys)) === choiceId(choice)
  if (fits && (await newerKeysView(plan.contents, plan.account, newer)).reusable) return newer
  throw new TwofoldError("These are not the account's newest keys. Nothing was signed. Go back, and make new ones.")
}

/** A rotation may be urgent, so a token that cannot move, or for which gas is lacking, does not hold it up. */
async function moveTokensAlong(plan: Plan, from: Address, to: Address): Promise<void> {
  const listed = tokensOf(await plan.wallet.settings.get(), plan.network.chainId)
  if (listed.length === 0) return
  const questions = listed.map(({ address }) => heldTokens(address, from))
  const held = await probe(plan.client, plan.head, questions)
  for (const [i, token] of listed.entries()) {
    const amount = held[i]
    if (!amount) continue
    const trial: Plan = { ...plan, steps: [], charges: [], blockers: [] }
    await addTokenStep(trial, { title: 'Move a token to the new fee address', from, to }, token, amount)
    if (trial.blockers.length === 0 && chargedTo(plan, from) + chargedTo(trial, from) <= (await plan.balanceOf(from))) {
      plan.steps.push(...trial.steps)
      plan.charges.push(...trial.charges)
    } else {
      const text = `The ${token.symbol} on the old fee address cannot move along now. The home screen keeps showing it.`
      plan.warnings.push({ code: 'other', text })
    }
  }
}

export async function planRotation(plan: Plan, { choice, moveGas, reuse }: IntentOf<'rotate'>): Promise<void> {
  assertChoice(choice)
  const { wallet, contents, account } = plan
  const inForce = requireKeys(plan)
  const next = reuse
    ? await reusedKeys(plan, reuse, choice)
    : await freshKeys(wallet, contents, account, inForce, choice)
  if (next.copy === 'none') plan.blockers.push(BACKUP_FIRST)
  const weaker = weakeningWarning(choiceOf(inForce.keys), choice)
  if (weaker) plan.warnings.push({ code: 'other', text: weaker })
  if (reuse) {
    const text = 'These keys are not new: they have ruled on another network. If they may have leaked, make new ones.'
    plan.warnings.push({ code: 'other', text })
  }
  const origin = reuse ? KEY_ORIGINS[(await newerKeysView(contents, account, next)).origin] : 'Made here, now'
  const details = [
    { label: 'New protection', value: choice.protection[0]!.toUpperCase() + choice.protection.slice(1) },
    { label: 'New algorithm', value: signedAlgorithm(choice) },
    { label: 'Origin of the keys', value: origin },
    { label: 'New fee address', value: next.keys.owner },
  ]
  const action = { kind: 'keyChange', next: next.keys, deadline: deadlineOf(plan) } as const
  await addOperation(plan, { title: 'Rotate keys', payments: [], details }, action)
  // An exported key change may not happen for days, so nothing can follow it.
  if (!moveGas || plan.payer === 'export') return
  const [from, to] = [inForce.keys.owner, next.keys.owner]
  await moveTokensAlong(plan, from, to)
  await addEthStep(plan, { title: 'Move gas to the new fee address', from, to }, { keep: 0n })
}
