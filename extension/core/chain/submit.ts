import type { Hash } from 'viem'
import { TwofoldError } from '../base/errors.ts'
import { operationTransaction, type Transaction } from '../protocol/calldata.ts'
import type { SignedOperation } from '../protocol/operation.ts'
import { larger, smaller } from './fees.ts'
import { gasCeiling, withMargin } from './gas.ts'
import { revertReason } from './reverts.ts'
import { look, lookAgain, patient, sendFrom, type Sender, type View } from './sending.ts'

/** On a live chain a newer block is always about to come, so a failure is believed after this many views. */
const VIEWS_OF_A_FAILURE = 3

/** The node's estimate of the gas, or why the transaction would fail in this view. */
async function trial(client: Sender, view: View, { to, data }: Transaction): Promise<bigint | TwofoldError> {
  const node = patient(client)
  // The operation may rest on a transaction of the sender's that is not mined yet. Some nodes count those by default.
  const blockNumber = view.nextNonce > view.nonce ? undefined : view.head.number
  if (!(await node.getCode({ address: to, blockNumber }))) {
    return new TwofoldError(`There is no contract at ${to} on this chain. Nothing was sent.`)
  }
  try {
    return await node.estimateGas({ account: client.account.address, to, data, blockNumber, prepare: false })
  } catch (cause) {
    const reason = revertReason(cause)
    if (!reason) throw cause
    return new TwofoldError(`The operation would fail: ${reason}. It was not submitted.`, { cause })
  }
}

/**
 * Sends a signed operation, with `client` paying the gas, and returns the transaction's hash. Under Anchored keys the
 * client's account must be the owner. From here on the node holds the signatures, whatever the outcome.
 */
export async function submitOperation(client: Sender, operation: SignedOperation): Promise<Hash> {
  const transaction = await operationTransaction(operation)
  const chainId = await patient(client).getChainId()
  if (chainId !== operation.chainId) {
    throw new TwofoldError(`The operation is for chain ${operation.chainId}, not ${chainId}. Nothing was sent.`)
  }
  let view = await look(client)
  // What seems to wait in the pool may be in a block that this view lacks.
  if (view.nextNonce > view.nonce) view = await lookAgain(client, view)
  for (let failures = 0; ;) {
    const gas = await trial(client, view, transaction)
    if (typeof gas === 'bigint') {
      // An estimate runs in the last block, where storing that block's mark once more is cheaper than it will be.
      const ceiling = await gasCeiling(patient(client), view.head, null, withMargin(gas))
      const sent = await sendFrom(client, view, transaction, larger(gas, smaller(withMargin(gas), ceiling)))
      if (typeof sent === 'string') return sent
      view = sent
    } else {
      // A node that lags has not seen the deposit or the operation before this one.
      const later = await lookAgain(client, view)
      const isSame = later.head.number === view.head.number && view.nextNonce === view.nonce
      if (isSame || ++failures === VIEWS_OF_A_FAILURE) throw gas
      view = later
    }
  }
}
