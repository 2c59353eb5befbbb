import { parseAbi, serializeTransaction, type Address, type Client } from 'viem'
import { getCode, readContract } from 'viem/actions'
import { serializable, type Payload, type UnsignedTransaction } from './transactions.ts'

// Rollups charge for the bytes that they post to Ethereum, after compression. A preview therefore stands in for the
// signatures with random bytes, which compress as badly as real ones.

const OP_GAS_PRICE_ORACLE: Address = '0x420000000000000000000000000000000000000F'
const ARB_SYS: Address = '0x0000000000000000000000000000000000000064'
const ARB_NODE_INTERFACE: Address = '0x00000000000000000000000000000000000000C8'

const abi = parseAbi([
  'function getL1Fee(bytes unsignedTransaction) view returns (uint256)',
  'function gasEstimateL1Component(address to, bool creation, bytes data) view returns (uint64, uint256, uint256)',
])

export type Rollup = 'op-stack' | 'arbitrum' | null

export async function rollupOf(client: Client): Promise<Rollup> {
  const [oracle, arbSys] = await Promise.all(
    [OP_GAS_PRICE_ORACLE, ARB_SYS].map((address) => getCode(client, { address })),
  )
  return oracle ? 'op-stack' : arbSys ? 'arbitrum' : null
}

/** What an OP Stack chain takes from the sender beside the gas, in wei. */
export async function l1Fee(client: Client, rollup: Rollup, transaction: UnsignedTransaction): Promise<bigint> {
  if (rollup !== 'op-stack') return 0n
  const args = [serializeTransaction(serializable(transaction))] as const
  return readContract(client, { address: OP_GAS_PRICE_ORACLE, abi, functionName: 'getL1Fee', args })
}

/** What Arbitrum adds to a transaction's gas. `eth_estimateGas` includes it; a computed estimate does not. */
export async function l1Gas(client: Client, rollup: Rollup, { to, data }: Payload): Promise<bigint> {
  if (rollup !== 'arbitrum') return 0n
  const request = { address: ARB_NODE_INTERFACE, abi, functionName: 'gasEstimateL1Component' } as const
  return (await readContract(client, { ...request, args: [to, false, data] }))[0]
}
