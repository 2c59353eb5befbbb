import type { Address } from 'viem'
import { unlessRefused } from '../../core/chain/node-errors.ts'
import { describeRevert, failedCall } from '../../core/chain/reverts.ts'
import { carriesSignatureOf, standIn, standInOperation } from '../../core/chain/stand-in.ts'
import type { Payload } from '../../core/chain/transactions.ts'
import { creationTransaction, operationTransaction } from '../../core/protocol/calldata.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { contractVersion } from '../../core/protocol/versions.ts'
import { firstKeys } from '../accounts/accounts.ts'
import { refusesContracts } from '../accounts/notices.ts'
import type { Standing } from '../accounts/standing.ts'
import type { Notice } from '../accounts/views.ts'
import { nameOfCall } from '../payments/plan/pricing.ts'

/**
 * Finds calls that pass as transactions of the account's address, but fail when its contract makes them: many mints
 * demand `tx.origin == msg.sender`. The whole operation is simulated under a throwaway key, which only a state
 * override puts in force, so the node learns nothing that it could execute. Null also if the node cannot tell.
 */
export async function rehearse(standing: Standing, calls: readonly Payload[], from: Address): Promise<Notice | null> {
  const { client, account, state, network, inForce } = standing
  if (carriesSignatureOf(inForce!.keys, calls)) return null
  const { version, choices, hasTerms, storage } = contractVersion(account.version)
  // Classical keys are the quickest. Other keys need a verifier, and that of the keys in force is on the chain.
  const { keys } = choices.includes(CLASSICAL_CHOICE) ? await standIn(CLASSICAL_CHOICE, version) : inForce!
  const first = firstKeys(account).keys
  const operation = await standInOperation({
    chainId: network.chainId,
    version,
    firstKeys: first,
    keys,
    nonce: state?.nonce ?? 0n,
    action: { kind: 'batch', deadline: 0n, calls: calls.map((call) => ({ ...call, gas: 0n })) },
    terms: hasTerms ? { epoch: state?.epoch ?? 0, gas: 0n, repayment: 0n, payer: from } : undefined,
  })
  // In a block of its own: an address with storage cannot be created.
  const creation = state ? [] : [{ calls: [{ from, ...creationTransaction(first, version) }] }]
  const stateDiff = storage.withKeysChanged(operation.keys)
  const run = {
    stateOverrides: { [account.address]: { stateDiff } },
    calls: [{ from, ...(await operationTransaction(operation)) }],
  }
  const request = { blockStateCalls: [...creation, run], validation: false }
  const blocks = await unlessRefused(client.request({ method: 'eth_simulateV1', params: [request, 'latest'] }))
  const result = blocks?.at(-1)?.calls[0]
  const data = result?.status === '0x0' && (result.error?.data ?? result.returnData)
  const position = data ? failedCall(data) : null
  return data && position !== null ? refusesContracts(describeRevert(data), nameOfCall(position, calls.length)) : null
}
