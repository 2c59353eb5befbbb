import type { Hash } from 'viem'
import { getChainId, getCode, sendTransaction } from 'viem/actions'
import { operationTransaction } from '../protocol/calldata.ts'
import { TwofoldError } from '../protocol/errors.ts'
import type { SignedOperation } from '../protocol/operation.ts'
import type { Sender } from './deploy.ts'
import { revertReason } from './reverts.ts'

/**
 * Sends a signed operation, with `client` paying the gas, and returns the transaction's hash. Under Anchored keys the
 * client's account must be the owner. From here on the node holds the signatures, whatever the outcome.
 */
export async function submitOperation(client: Sender, operation: SignedOperation): Promise<Hash> {
  const transaction = await operationTransaction(operation)
  const chainId = await getChainId(client)
  if (chainId !== operation.chainId) {
    throw new TwofoldError(`The operation is for chain ${operation.chainId}, not ${chainId}. Nothing was sent.`)
  }
  if (!(await getCode(client, { address: transaction.to }))) {
    throw new TwofoldError(`There is no contract at ${transaction.to} on this chain. Nothing was sent.`)
  }
  try {
    return await sendTransaction(client, { ...transaction, account: client.account, chain: client.chain ?? null })
  } catch (cause) {
    const reason = revertReason(cause)
    throw reason ? new TwofoldError(`The operation would fail: ${reason}. It was not submitted.`, { cause }) : cause
  }
}
