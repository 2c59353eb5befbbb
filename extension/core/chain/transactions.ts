import {
  formatTransactionReceipt,
  keccak256,
  parseSignature,
  serializeTransaction,
  type Address,
  type Client,
  type Hash,
  type Hex,
  type TransactionReceipt,
  type TransactionSerializable,
} from 'viem'
import { signEcdsa } from '../protocol/signatures.ts'
import type { HalfSigner } from '../protocol/signer.ts'
import type { Fees } from './fees.ts'
import { refusalOf } from './node-errors.ts'

export interface Payload {
  to: Address
  value: bigint
  data: Hex
}

export interface UnsignedTransaction extends Payload {
  chainId: number
  nonce: number
  gas: bigint
  fees: Fees
}

/** What became of a broadcast. After `unknown` the node may or may not hold the transaction. */
export type Delivery = { delivery: 'accepted' | 'unknown' } | { delivery: 'refused'; refusal: string }

export function serializable({
  to,
  value,
  data,
  chainId,
  nonce,
  gas,
  fees,
}: UnsignedTransaction): TransactionSerializable {
  const common = { to, value, data, chainId, nonce, gas }
  return fees.type === 'legacy'
    ? { ...common, type: 'legacy', gasPrice: fees.maxPrice }
    : { ...common, type: 'eip1559', maxFeePerGas: fees.maxPrice, maxPriorityFeePerGas: fees.tip }
}

/** The hash is computed here, so it is known even if the node's answer never arrives. */
export async function signTransaction(
  transaction: UnsignedTransaction,
  from: Address,
  signer: HalfSigner,
): Promise<{ raw: Hex; hash: Hash }> {
  const fields = serializable(transaction)
  const signature = await signEcdsa(keccak256(serializeTransaction(fields)), signer, from, true)
  const raw = serializeTransaction(fields, parseSignature(signature))
  return { raw, hash: keccak256(raw) }
}

const ALREADY_KNOWN = /already ?(known|imported|exists|in (the )?(mem)?pool)|known transaction/i
// A gateway that lost its own upstream says so in a JSON-RPC error.
const NO_VERDICT = /time[d ]*out|deadline exceeded|internal (server )?error|unavailable|try again|upstream/i

export async function broadcast(client: Client, raw: Hex): Promise<Delivery> {
  try {
    await client.request({ method: 'eth_sendRawTransaction', params: [raw] })
    return { delivery: 'accepted' }
  } catch (error) {
    const refusal = refusalOf(error)
    if (refusal === undefined || NO_VERDICT.test(refusal)) return { delivery: 'unknown' }
    return ALREADY_KNOWN.test(refusal) ? { delivery: 'accepted' } : { delivery: 'refused', refusal }
  }
}

/** `surcharge` is what an OP Stack rollup takes on top of the gas: its L1 fee and its operator fee. */
export type Receipt = TransactionReceipt & { surcharge: bigint }

type OpStackFields = Partial<
  Record<'l1Fee' | 'operatorFeeScalar' | 'operatorFeeConstant' | 'daFootprintGasScalar', Hex | null>
>

/** The Jovian upgrade changed the operator fee's formula, and its receipts are those with a DA footprint. */
function surchargeOf(fields: OpStackFields, gasUsed: bigint): bigint {
  const scaled = gasUsed * BigInt(fields.operatorFeeScalar ?? 0)
  const operator = fields.daFootprintGasScalar ? scaled * 100n : scaled / 1_000_000n
  return BigInt(fields.l1Fee ?? 0) + operator + BigInt(fields.operatorFeeConstant ?? 0)
}

export async function receiptOf(client: Client, hash: Hash): Promise<Receipt | null> {
  const answer = await client.request({ method: 'eth_getTransactionReceipt', params: [hash] })
  if (!answer?.blockNumber) return null
  const receipt = formatTransactionReceipt(answer)
  return { ...receipt, surcharge: surchargeOf(answer as OpStackFields, receipt.gasUsed) }
}

/** Whether the node holds the transaction, in its pool or in a block. */
export async function isKnown(client: Client, hash: Hash): Promise<boolean> {
  return (await client.request({ method: 'eth_getTransactionByHash', params: [hash] })) !== null
}
