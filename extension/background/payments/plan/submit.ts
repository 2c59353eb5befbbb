import { InputError } from '../../../core/input/errors.ts'
import { readOperationFile } from '../../../core/protocol/operation-file.ts'
import { operationHash } from '../../../core/protocol/operation.ts'
import { planFollowUp } from './follow-up.ts'
import type { IntentOf, Plan, Situation } from './plan.ts'
import { foreignStep } from './signed.ts'

/** If the file is this account's own export, its row is sent, and no second one is made. */
export async function planSubmit(situation: Situation, { file }: IntentOf<'submit'>): Promise<Plan> {
  const { wallet, network, account } = situation
  const operation = await readOperationFile(file)
  if (operation.chainId !== network.chainId) {
    throw new InputError(
      `This operation is for chain ${operation.chainId}, but ${network.name} is chain ${network.chainId}. Switch networks first.`,
    )
  }
  const hash = operationHash(operation)
  const own = (await wallet.outbox.onChain(network.chainId)).find(
    (entry) =>
      entry.accountId === account.id &&
      entry.state === 'executable' &&
      entry.operation &&
      operationHash(entry.operation) === hash,
  )
  return own ? planFollowUp(situation, { kind: 'resend', entryId: own.id }) : foreignStep(situation, operation)
}
