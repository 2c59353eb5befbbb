import { bytesToHex, hexToBytes, size, zeroAddress, type Hex } from 'viem'
import { findScheme } from '../../wasm/schemes.ts'
import { operationTransaction } from '../protocol/calldata.ts'
import { choiceOf, signsWithEcdsa, type Keys } from '../protocol/keys.ts'
import type { Operation } from '../protocol/operation.ts'
import type { Signatures } from '../protocol/signatures.ts'
import { larger } from './fees.ts'
import type { Payload } from './transactions.ts'

// An operation's gas is computed, not asked of the node: `eth_estimateGas` needs real signatures, and whoever has
// those can execute the payment. gas.test.ts holds these figures against real transactions.

/** EIP-7825. */
export const MAX_TRANSACTION_GAS = 16_777_216n
/** geth's limit of 128 KiB, less room for the transaction's other fields. */
export const MAX_CALLDATA_BYTES = 131_072 - 256

const TRANSACTION = 21_000n
/** The execution of `verify`. It varies with the signature by less than the margin below. */
const VERIFY: Record<string, bigint> = { 'ML-DSA-44': 560_000n, 'ML-DSA-65': 714_000n, 'ML-DSA-87': 1_040_000n }
const OPERATION = 22_000n
const ECRECOVER = 4_000n
const NEW_SLOT = 22_100n
const CREATION = 112_000n
const CALL = 4_000n
const VALUE = 6_700n
const NEW_PAYEE = 25_000n
/** Account.sol's CALL_OVERHEAD: it must be left over before a call, but is not spent. */
const CALL_RESERVE = 45_000n
const MARGIN_PERCENT = 8n

/** One call that an operation makes, with the gas that it used when simulated as a transaction of its own. */
export interface MeasuredCall extends Payload {
  used: bigint
  /** Whether the payee is known to exist, so that no 25,000 gas go to creating it. */
  payeeExists: boolean
}

export interface GasEstimate {
  expected: bigint
  limit: bigint
}

/** EIP-7623 counts a zero byte as one token and any other as four. */
function tokens(data: Hex): bigint {
  return BigInt(hexToBytes(data).reduce((sum, byte) => sum + (byte ? 4 : 1), 0))
}

/** Copying `bytes` of calldata into fresh memory. */
function copying(bytes: number): bigint {
  const words = BigInt(Math.ceil(bytes / 32))
  return 6n * words + (words * words) / 512n
}

function calleeGas({ used, data }: MeasuredCall): bigint {
  return larger(used - TRANSACTION - 4n * tokens(data), 0n)
}

/**
 * The least gas to sign for a call. What it used is net of refunds, which can be a fifth of the whole, and each nested
 * call keeps back a 64th. A payment to an address without code needs none.
 */
export function minimumGas(call: MeasuredCall): bigint {
  return calleeGas(call) === 0n ? 0n : calleeGas(call) + (call.used * 35n) / 100n
}

function standIn(keys: Keys, withEcdsa: boolean): Signatures {
  const random = (length: number): Hex => bytesToHex(crypto.getRandomValues(new Uint8Array(length)))
  const pqLength = keys.publicKey === '0x' ? 0 : findScheme(keys.algorithm)!.lengths.signature
  return { ecdsa: random(withEcdsa ? 65 : 0), pq: random(pqLength) }
}

/** Checking and logging one set of signatures. */
function authorizationGas(keys: Keys, { ecdsa, pq }: Signatures): bigint {
  const verification = keys.verifier === zeroAddress ? 0n : VERIFY[keys.algorithm]!
  return verification + (ecdsa === '0x' ? 0n : ECRECOVER) + 9n * BigInt(size(ecdsa) + size(pq))
}

/** The gas of an operation that is not signed yet, and its transaction with random bytes where the signatures go. */
export async function estimateOperation(
  operation: Operation,
  calls: readonly MeasuredCall[],
  created: boolean,
): Promise<GasEstimate & { payload: Payload }> {
  const { keys, firstKeys, action, nonce } = operation
  const signatures = standIn(keys, signsWithEcdsa(keys))
  const nextSignatures = action.kind === 'keyChange' ? standIn(action.next, true) : undefined
  const transaction = await operationTransaction({ ...operation, signatures, nextSignatures })
  const length = size(transaction.data)

  // The proxy and the account each copy the calldata; the factory does so once more.
  let execution = OPERATION + authorizationGas(keys, signatures) + (nonce === 0n ? 3n : 2n) * copying(length)
  if (choiceOf(keys).protection === 'anchored') execution += NEW_SLOT
  if (!created) execution += CREATION + 9n * BigInt(size(firstKeys.publicKey))
  if (action.kind === 'transfer') execution += 9n * BigInt(new TextEncoder().encode(action.message).length)
  if (action.kind === 'keyChange') {
    execution += NEW_SLOT + authorizationGas(action.next, nextSignatures!) + 9n * BigInt(size(action.next.publicKey))
    execution += copying(length) // The second verifier's request lies in memory above the first.
  }

  let headroom = CALL_RESERVE
  for (const [i, call] of calls.entries()) {
    const logged = action.kind === 'batch' ? 10n * BigInt(192 + size(call.data)) : 0n
    const value = call.value === 0n ? 0n : VALUE + (call.payeeExists ? 0n : NEW_PAYEE)
    execution += CALL + logged + value + calleeGas(call)
    const minimum = action.kind === 'batch' ? action.calls[i]!.gas : minimumGas(call)
    headroom += larger(minimum + minimum / 63n - calleeGas(call), 0n)
  }

  const calldata = tokens(transaction.data)
  const total = (gas: bigint): bigint => TRANSACTION + larger(4n * calldata + gas, 10n * calldata)
  const expected = total(execution)
  const limit = total(((execution + headroom) * (100n + MARGIN_PERCENT)) / 100n) + 2_000n
  return { expected, limit, payload: { ...transaction, value: 0n } }
}
