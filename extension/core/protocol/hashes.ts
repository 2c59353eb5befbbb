import {
  concat,
  encodeAbiParameters,
  hashTypedData,
  keccak256,
  parseAbiParameters,
  stringToHex,
  type Address,
  type Hex,
  type TypedDataDomain,
} from 'viem'
import { KEYS_TYPE, toStruct, type Keys } from './keys.ts'

export interface TransferFields {
  chainId: bigint
  nonce: bigint
  sender: Address
  receiver: Address
  /** As `signedAlgorithm` gives it. */
  algorithm: string
  mode: string
  message: string
  amount: bigint
}

export interface Call {
  to: Address
  value: bigint
  /** The least gas that the callee must be given. */
  gas: bigint
  data: Hex
}

/** Which account on which chain a signature is for. */
export interface Scope {
  chainId: number
  account: Address
}

const TRANSFER_PREFIX = stringToHex('\x19ETHEREUM-ORACLE-SIGNED:\n32')
// A string and its UTF-8 bytes have the same ABI encoding.
const TRANSFER_FIELDS = parseAbiParameters('uint256, uint256, address, address, string, string, bytes, uint256')

/** The 32 bytes that both keys sign for a transfer, as Raihan and Rahmatulloh define them. */
export function transferHash(fields: TransferFields): Hex {
  return transferHashOfBytes({ ...fields, message: stringToHex(fields.message) })
}

/** The same for a message as the chain holds it, which need not be UTF-8. */
export function transferHashOfBytes(fields: TransferFields & { message: Hex }): Hex {
  const { chainId, nonce, sender, receiver, algorithm, mode, message, amount } = fields
  const data = encodeAbiParameters(TRANSFER_FIELDS, [
    chainId,
    nonce,
    sender,
    receiver,
    algorithm,
    mode,
    message,
    amount,
  ])
  return keccak256(concat([TRANSFER_PREFIX, keccak256(data)]))
}

const NONCE_AND_DEADLINE = [
  { name: 'nonce', type: 'uint256' },
  { name: 'deadline', type: 'uint256' },
] as const

const types = {
  Batch: [...NONCE_AND_DEADLINE, { name: 'calls', type: 'Call[]' }],
  Call: [
    { name: 'to', type: 'address' },
    { name: 'value', type: 'uint256' },
    { name: 'gas', type: 'uint256' },
    { name: 'data', type: 'bytes' },
  ],
  KeyChange: [...NONCE_AND_DEADLINE, { name: 'keys', type: 'Keys' }],
  Keys: KEYS_TYPE,
  Message: [{ name: 'hash', type: 'bytes32' }],
} as const

function domainOf({ chainId, account }: Scope): TypedDataDomain {
  return { name: 'Twofold', version: '1', chainId, verifyingContract: account }
}

export function batchHash(scope: Scope, nonce: bigint, deadline: bigint, calls: readonly Call[]): Hex {
  return hashTypedData({ domain: domainOf(scope), types, primaryType: 'Batch', message: { nonce, deadline, calls } })
}

export function keyChangeHash(scope: Scope, nonce: bigint, deadline: bigint, next: Keys): Hex {
  const message = { nonce, deadline, keys: toStruct(next) }
  return hashTypedData({ domain: domainOf(scope), types, primaryType: 'KeyChange', message })
}

/** What the keys sign when a contract or a site asks about `hash` through ERC-1271. */
export function messageHash(scope: Scope, hash: Hex): Hex {
  return hashTypedData({ domain: domainOf(scope), types, primaryType: 'Message', message: { hash } })
}
