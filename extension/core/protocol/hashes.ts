import { concat, encodeAbiParameters, keccak256, parseAbiParameters, stringToHex, type Address, type Hex } from 'viem'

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

export const CALL_TYPE = [
  { name: 'to', type: 'address' },
  { name: 'value', type: 'uint256' },
  { name: 'gas', type: 'uint256' },
  { name: 'data', type: 'bytes' },
] as const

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
