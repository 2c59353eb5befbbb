import { encodeFunctionData, parseAbi, serializeTransaction, type Address, type Client } from 'viem'
import { readContract } from 'viem/actions'
import type { Header } from './blocks.ts'
import { ARB_SYS, hasCode, probe, reading, view, type Question } from './probe.ts'
import { serializable, type Payload, type UnsignedTransaction } from './transactions.ts'

// Rollups charge for the bytes that they post to Ethereum, after compression. A preview therefore prices a transaction
// with the signatures of stand-ins, which compress as badly as real ones.

const OP_GAS_PRICE_ORACLE: Address = '0x420000000000000000000000000000000000000F'
const ARB_NODE_INTERFACE: Address = '0x00000000000000000000000000000000000000C8'

/** While an OP Stack sequencer throttles data, it holds back transactions above a size of its choice, from this one up. */
export const THROTTLED_BYTES = 10_000

const abi = parseAbi([
  'function getL1Fee(bytes unsignedTransaction) view returns (uint256)',
  'function getOperatorFee(uint256 gasUsed) view returns (uint256)',
  'function gasEstimateL1Component(address to, bool creation, bytes data) view returns (uint64, uint256, uint256)',
])

export type Rollup = 'op-stack' | 'arbitrum' | null

/** Questions of a probe, whose answers `rollupOf` reads. */
export const rollupSigns = { oracle: hasCode(OP_GAS_PRICE_ORACLE), arbSys: hasCode(ARB_SYS) }

export function rollupOf({ oracle, arbSys }: { oracle: boolean; arbSys: boolean }): Rollup {
  return oracle ? 'op-stack' : arbSys ? 'arbitrum' : null
}

/** What an OP Stack chain takes from the sender for posting the transaction, in wei. */
export async function l1Fee(client: Client, rollup: Rollup, transaction: UnsignedTransaction): Promise<bigint> {
  if (rollup !== 'op-stack') return 0n
  const args = [serializeTransaction(serializable(transaction))] as const
  return readContract(client, { address: OP_GAS_PRICE_ORACLE, abi, functionName: 'getL1Fee', args })
}

/** An oracle from before the Isthmus upgrade has no such function, and its chain no such fee. */
function operatorFee(gas: bigint): Question<bigint> {
  const data = encodeFunctionData({ abi, functionName: 'getOperatorFee', args: [gas] })
  return reading(view(OP_GAS_PRICE_ORACLE, data), (answer) => BigInt(answer ?? 0))
}

/** What the operator of an OP Stack chain takes for each of these amounts of gas, in wei. */
export async function operatorFees(client: Client, head: Header, rollup: Rollup, gas: bigint[]): Promise<bigint[]> {
  return rollup === 'op-stack' ? probe(client, head, gas.map(operatorFee)) : gas.map(() => 0n)
}

/** The part of Arbitrum's `eth_estimateGas` that pays for posting the transaction. */
export async function l1Gas(client: Client, rollup: Rollup, { to, data }: Payload): Promise<bigint> {
  if (rollup !== 'arbitrum') return 0n
  const request = { address: ARB_NODE_INTERFACE, abi, functionName: 'gasEstimateL1Component' } as const
  return (await readContract(client, { ...request, args: [to, false, data] }))[0]
}
