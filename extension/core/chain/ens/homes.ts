import type { Address } from 'viem'

/** At this address on Ethereum and on Sepolia, by viem's definitions of the two chains. */
export const UNIVERSAL_RESOLVER: Address = '0xeEeEEEeE14D718C2B47D9923Deab1335E144EeEe'

const ETHEREUM = 1
const SEPOLIA = 11155111
/** Sepolia and the test networks of Base, OP Mainnet and Arbitrum. */
const ON_SEPOLIA = [SEPOLIA, 84532, 11155420, 421614]
const DEVELOPMENT = [31337, 1337]

/** The chain whose ENS holds the names for this one. A development chain has none. */
export function ensHomeOf(chainId: number): number | null {
  if (DEVELOPMENT.includes(chainId)) return null
  return ON_SEPOLIA.includes(chainId) ? SEPOLIA : ETHEREUM
}

/** The setting by which the user agrees that this home's node is asked. */
export function consentFor(home: number | null): 'ensNode' | 'ensTestNode' {
  return home === SEPOLIA ? 'ensTestNode' : 'ensNode'
}

/** Under which number a name keeps its address for this chain (ENSIP-11). An id from 2³¹ up has none. */
export function coinTypeOf(chainId: number): bigint | null {
  if (chainId === ensHomeOf(chainId)) return 60n
  return chainId < 2 ** 31 ? 2n ** 31n + BigInt(chainId) : null
}
