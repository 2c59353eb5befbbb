import { assertChoice, choiceId, signedAlgorithm, type KeyChoice } from '../../protocol/choice.ts'
import { choiceOf } from '../../protocol/keys.ts'
import type { KeyRecord } from '../../vault/contents.ts'
import { newKeyRecord, withAccount } from '../accounts.ts'
import { BACKUP_FIRST } from '../notices.ts'
import { newerKeys } from '../standing.ts'
import { addEthStep } from './funding.ts'
import { addOperation, deadlineOf, requireKeys } from './operation-step.ts'
import type { IntentOf, Plan } from './plan.ts'

const STRENGTH = ['classical', 'anchored', 'enforced']

/**
 * The keys to rotate to. They are in the vault before anything is signed. A network that lags behind catches up with
 * the newest keys, so that all networks can end up under the same ones.
 */
async function nextKeys(plan: Plan, choice: KeyChoice): Promise<KeyRecord> {
  const { wallet, account, contents } = plan
  const fits = ({ keys }: KeyRecord): boolean => choiceId(choiceOf(keys)) === choiceId(choice)
  const newer = newerKeys(plan)
  if (newer && fits(newer)) return newer

  const spent = account.keys.filter(({ status }) => status !== 'prepared')
  const generation = Math.max(...spent.map((record) => record.generation)) + 1
  const prepared = account.keys.find((record) => record.generation === generation && fits(record))
  if (prepared) return prepared
  const record = await newKeyRecord(contents, account, choice, generation)
  await wallet.vault.update((latest) => withAccount(latest, { ...account, keys: [record] }))
  return record
}

export async function planRotation(plan: Plan, { choice, moveGas }: IntentOf<'rotate'>): Promise<void> {
  assertChoice(choice)
  const { keys } = requireKeys(plan)
  const next = await nextKeys(plan, choice)
  if (next.copy === 'none') plan.blockers.push(BACKUP_FIRST)
  if (STRENGTH.indexOf(choice.protection) < STRENGTH.indexOf(choiceOf(keys).protection)) {
    const text = 'The new keys protect less than the present ones: the ECDSA key alone will be able to move the funds.'
    plan.warnings.push({ code: 'other', text })
  }
  const details = [
    { label: 'New protection', value: choice.protection[0]!.toUpperCase() + choice.protection.slice(1) },
    { label: 'New algorithm', value: signedAlgorithm(choice) },
    { label: 'New fee address', value: next.keys.owner },
  ]
  const action = { kind: 'keyChange', next: next.keys, deadline: deadlineOf(plan) } as const
  await addOperation(plan, { title: 'Rotate keys', payments: [], details }, action)
  // An exported key change may not happen for days, so nothing can follow it.
  if (moveGas && plan.payer !== 'export') {
    await addEthStep(
      plan,
      { title: 'Move gas to the new fee address', from: keys.owner, to: next.keys.owner },
      { keep: 0n },
    )
  }
}
