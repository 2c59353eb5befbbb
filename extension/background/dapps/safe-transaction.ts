import {
  decodeFunctionData,
  encodeFunctionData,
  getAddress,
  hexToBigInt,
  parseAbi,
  size,
  slice,
  zeroAddress,
  toFunctionSelector,
  type Address,
  type Hex,
} from 'viem'
import type { Payload } from '../../core/chain/transactions.ts'
import type { TypedData } from './typed-data.ts'

// What a Safe is asked to do, read from the data that its owner signs or from the call that executes it. Pure.

/** With `isDelegated`, the code at `to` runs as the Safe itself, and can do anything that the Safe can. */
export type SafeCall = Payload & { isDelegated: boolean }

export interface SafeTransaction {
  safe: Address
  calls: SafeCall[]
  /** With a `gasPrice` above 0, the Safe pays (gas used + `baseGas`) × `gasPrice` of `gasToken`. */
  refund: { baseGas: bigint; gasPrice: bigint; gasToken: Address; refundReceiver: Address }
  /** Null in the call that executes it, where it is the Safe's next. */
  nonce: bigint | null
}

type SignedFields = Payload & SafeTransaction['refund'] & { operation: bigint | number }

const FIELDS =
  'address to,uint256 value,bytes data,uint8 operation,uint256 safeTxGas,uint256 baseGas,uint256 gasPrice,address gasToken,address refundReceiver'

const executionAbi = parseAbi([`function execTransaction(${FIELDS},bytes signatures)`])
export const EXECUTE = toFunctionSelector(executionAbi[0])
export const APPROVE_HASH = toFunctionSelector('approveHash(bytes32)')
const batchAbi = parseAbi(['function multiSend(bytes transactions)'])

/** MultiSend and MultiSendCallOnly, from Safe's list of deployments. They were made by CREATE2, so no other code fits. */
const BATCHERS: Record<Address, '1.3.0' | '1.4.1' | '1.5.0'> = {
  '0xA238CBeb142c10Ef7Ad8442C6D1f9E89e07e7761': '1.3.0',
  '0x998739BFdAAdde7C933B942a68053933098f9EDa': '1.3.0',
  '0x40A2aCCbd92BCA938b02010E17A5b8929b49130D': '1.3.0',
  '0xA1dabEF33b3B82c7814B6D82A79e50F4AC44102B': '1.3.0',
  '0x38869bf66a61cF6bDB996A6aE40D5853Fd43B526': '1.4.1',
  '0x9641d764fc13c8B624c04430C7356C1C7C8102e2': '1.4.1',
  '0x218543288004CD07832472D464648173c77D7eB7': '1.5.0',
  '0xA83c336B20401Af773B6219BA5027174338D1836': '1.5.0',
}

/** A call of a batch begins with its operation (1 byte), target (20), value (32) and the length of its data (32). */
const HEAD_BYTES = 85

function packedCalls(data: Hex): Hex | null {
  try {
    const { args } = decodeFunctionData({ abi: batchAbi, data })
    return encodeFunctionData({ abi: batchAbi, args }) === data.toLowerCase() ? args[0] : null
  } catch {
    return null
  }
}

/** Null unless the batch is exactly in form: MultiSend reads past the end of a short one, and would run what is not shown. */
function callsOfBatch(safe: Address, { to, data }: Payload): SafeCall[] | null {
  const version = BATCHERS[to]
  const packed = version && packedCalls(data)
  if (!packed) return null
  const calls: SafeCall[] = []
  for (let at = 0; at < size(packed);) {
    if (at + HEAD_BYTES > size(packed)) return null
    const number = (from: number, end: number): bigint => hexToBigInt(slice(packed, at + from, at + end))
    const end = BigInt(at + HEAD_BYTES) + number(53, 85)
    if (end > size(packed) || number(0, 1) > 1n) return null
    const target = getAddress(slice(packed, at + 1, at + 21))
    calls.push({
      // From 1.5.0 on, the zero address stands for the Safe.
      to: target === zeroAddress && version === '1.5.0' ? safe : target,
      value: number(21, 53),
      data: `0x${packed.slice(2 + 2 * (at + HEAD_BYTES), 2 + 2 * Number(end))}`,
      isDelegated: number(0, 1) === 1n,
    })
    at = Number(end)
  }
  return calls
}

function transactionOf(safe: Address, fields: SignedFields, nonce: bigint | null): SafeTransaction {
  const { value, data, operation, baseGas, gasPrice, gasToken, refundReceiver } = fields
  const call = { to: getAddress(fields.to), value, data, isDelegated: Number(operation) !== 0 }
  const calls = (call.isDelegated && callsOfBatch(safe, call)) || [call]
  return { safe, calls, refund: { baseGas, gasPrice, gasToken, refundReceiver }, nonce }
}

function hasType({ types, primaryType }: TypedData, name: string, members: string): boolean {
  return primaryType === name && types[name]!.map(({ type, name }) => `${type} ${name}`).join() === members
}

function safeOf({ types, domain }: TypedData): Address | null {
  const isNamed = types.EIP712Domain!.some(({ name, type }) => name === 'verifyingContract' && type === 'address')
  return isNamed ? getAddress(domain.verifyingContract as string) : null
}

export function signedSafeTransaction(data: TypedData): SafeTransaction | null {
  const safe = safeOf(data)
  if (!safe || !hasType(data, 'SafeTx', `${FIELDS},uint256 nonce`)) return null
  const message = data.message as unknown as SignedFields & { nonce: bigint }
  return transactionOf(safe, message, message.nonce)
}

/** Whether it makes a Safe sign something, of which the owner sees only a hash. */
export function isSafeMessage(data: TypedData): boolean {
  return safeOf(data) !== null && hasType(data, 'SafeMessage', 'bytes message')
}

export function executedSafeTransaction(call: Payload): SafeTransaction | null {
  try {
    const { args } = decodeFunctionData({ abi: executionAbi, data: call.data })
    const [to, value, data, operation, , baseGas, gasPrice, gasToken, refundReceiver] = args
    return transactionOf(call.to, { to, value, data, operation, baseGas, gasPrice, gasToken, refundReceiver }, null)
  } catch {
    return null
  }
}
