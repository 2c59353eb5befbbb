/** Chain ids with their EIP-3770 short name first, then the names that people write. */
const NAMES: [number, ...string[]][] = [
  [1, 'eth', 'ethereum', 'mainnet', 'ethereum mainnet'],
  [10, 'oeth', 'op', 'optimism', 'op mainnet'],
  [56, 'bnb'],
  [100, 'gno', 'gnosis'],
  [137, 'pol', 'matic', 'polygon'],
  [324, 'zksync'],
  [8453, 'base'],
  [42161, 'arb1', 'arbitrum', 'arbitrum one'],
  [42220, 'celo'],
  [43114, 'avax', 'avalanche'],
  [59144, 'linea'],
  [84532, 'basesep', 'base sepolia'],
  [534352, 'scr', 'scroll'],
  [11155111, 'sep', 'sepolia'],
]

export function chainIdByName(name: string): number | undefined {
  return NAMES.find((row) => row.includes(name.toLowerCase()))?.[0]
}
