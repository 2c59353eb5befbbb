import { maxUint64, numberToHex, slice, toFunctionSelector, type Address } from 'viem'
import { unlessRefused } from '../../chain/node-errors.ts'
import { describeRevert } from '../../chain/reverts.ts'
import type { Payload } from '../../chain/transactions.ts'
import { creationTransaction, operationTransaction } from '../../protocol/calldata.ts'
import { CLASSICAL_CHOICE } from '../../protocol/choice.ts'
import { generateKeys } from '../../protocol/derive.ts'
import { keysHash } from '../../protocol/keys.ts'
import { signBatch } from '../../protocol/operation.ts'
import { firstKeys } from '../accounts.ts'
import type { Standing } from '../standing.ts'
import type { Notice } from '../views/wallet.ts'

/** Account.sol's `_laterKeysHash`. */
const KEYS_SLOT = numberToHex(1, { size: 32 })
const CALL_FAILED = toFunctionSelector('CallFailed(uint256,bytes)')

/**
 * Finds calls that pass as transactions of the account's address, but fail when its contract makes them: many mints
 * demand `tx.origin == msg.sender`. The whole operation is simulated under a throwaway key, which only a state
 * override puts in force, so the node learns nothing that it could execute. Null also if the node cannot tell.
 */
export async function rehearse(standing: Standing, calls: readonly Payload[], from: Address): Promise<Notice | null> {
  const { client, account, state, network } = standing
  const standIn = await generateKeys(CLASSICAL_CHOICE)
  const origin = { chainId: network.chainId, firstKeys: firstKeys(account).keys, version: account.version }
  const operation = await signBatch(standIn, {
    ...{ ...origin, nonce: state?.nonce ?? 0n, deadline: maxUint64 },
    calls: calls.map((call) => ({ ...call, gas: 0n })),
  })
  // In a block of its own: an address with storage cannot be created.
  const creation = state ? [] : [{ calls: [{ from, ...creationTransaction(origin.firstKeys, origin.version) }] }]
  const run = {
    stateOverrides: { [account.address]: { stateDiff: { [KEYS_SLOT]: keysHash(standIn.keys) } } },
    calls: [{ from, ...(await operationTransaction(operation)) }],
  }
  const request = { blockStateCalls: [...creation, run], validation: false }
  const blocks = await unlessRefused(client.request({ method: 'eth_simulateV1', params: [request, 'latest'] }))
  const result = blocks?.at(-1)?.calls[0]
  const data = result?.status === '0x0' && (result.error?.data ?? result.returnData)
  if (!data || !data.startsWith(CALL_FAILED)) return null
  const which = calls.length === 1 ? 'This' : `Call ${BigInt(slice(data, 4, 36)) + 1n} of ${calls.length}`
  const text = `${which} would fail: ${describeRevert(data)}. It seems to serve ordinary addresses only, and a Twofold account is a contract. Nothing was signed.`
  return { code: 'will-fail', text }
}
