import type { Address } from 'viem'
import type { Token } from './tokens.ts'

// The main tokens of each preset network. Addresses and decimals are those of the Aave address book (BGD Labs) and of
// viem's token definitions. Each was compared with Uniswap's default list, which alone gives DAI on Base and WETH on
// Sepolia, and lacks wstETH and Sepolia's USDC and EURC. This file imports no code, so any page can load it.

const KINDS = {
  USDC: { name: 'USD Coin', decimals: 6 },
  'USDC.e': { name: 'Bridged USD Coin', decimals: 6 },
  USDT: { name: 'Tether USD', decimals: 6 },
  DAI: { name: 'Dai', decimals: 18 },
  USDS: { name: 'USDS', decimals: 18 },
  EURC: { name: 'Euro Coin', decimals: 6 },
  WETH: { name: 'Wrapped Ether', decimals: 18 },
  wstETH: { name: 'Wrapped staked Ether', decimals: 18 },
  WBTC: { name: 'Wrapped Bitcoin', decimals: 8 },
  cbBTC: { name: 'Coinbase Wrapped Bitcoin', decimals: 8 },
  LINK: { name: 'Chainlink', decimals: 18 },
  UNI: { name: 'Uniswap', decimals: 18 },
  OP: { name: 'Optimism', decimals: 18 },
  ARB: { name: 'Arbitrum', decimals: 18 },
}

type MainSymbol = keyof typeof KINDS

const ADDRESSES: Record<number, Partial<Record<MainSymbol, Address>>> = {
  1: {
    USDC: '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48',
    USDT: '0xdAC17F958D2ee523a2206206994597C13D831ec7',
    DAI: '0x6B175474E89094C44Da98b954EedeAC495271d0F',
    USDS: '0xdC035D45d973E3EC169d2276DDab16f1e407384F',
    EURC: '0x1aBaEA1f7C830bD89Acc67eC4af516284b1bC33c',
    WETH: '0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2',
    wstETH: '0x7f39C581F595B53c5cb19bD0b3f8dA6c935E2Ca0',
    WBTC: '0x2260FAC5E5542a773Aa44fBCfeDf7C193bc2C599',
    cbBTC: '0xcbB7C0000aB88B473b1f5aFd9ef808440eed33Bf',
    LINK: '0x514910771AF9Ca656af840dff83E8264EcF986CA',
    UNI: '0x1f9840a85d5aF5bf1D1762F925BDADdC4201F984',
  },
  11155111: {
    USDC: '0x1c7D4B196Cb0C7B01d743Fbc6116a902379C7238',
    EURC: '0x08210F9170F89Ab7658F0B5E3fF39b0E03C594D4',
    WETH: '0xfFf9976782d46CC05630D1f6eBAb18b2324d6B14',
  },
  8453: {
    USDC: '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913',
    DAI: '0x50c5725949A6F0c72E6C4a641F24049A917DB0Cb',
    EURC: '0x60a3E35Cc302bFA44Cb288Bc5a4F316Fdb1adb42',
    WETH: '0x4200000000000000000000000000000000000006',
    wstETH: '0xc1CBa3fCea344f92D9239c08C0568f6F2F0ee452',
    cbBTC: '0xcbB7C0000aB88B473b1f5aFd9ef808440eed33Bf',
  },
  10: {
    USDC: '0x0b2C639c533813f4Aa9D7837CAf62653d097Ff85',
    'USDC.e': '0x7F5c764cBc14f9669B88837ca1490cCa17c31607',
    USDT: '0x94b008aA00579c1307B0EF2c499aD98a8ce58e58',
    DAI: '0xDA10009cBd5D07dd0CeCc66161FC93D7c9000da1',
    WETH: '0x4200000000000000000000000000000000000006',
    wstETH: '0x1F32b1c2345538c0c6f582fCB022739c4A194Ebb',
    WBTC: '0x68f180fcCe6836688e9084f035309E29Bf0A2095',
    LINK: '0x350a791Bfc2C21F9Ed5d10980Dad2e2638ffa7f6',
    OP: '0x4200000000000000000000000000000000000042',
  },
  42161: {
    USDC: '0xaf88d065e77c8cC2239327C5EDb3A432268e5831',
    'USDC.e': '0xFF970A61A04b1cA14834A43f5dE4533eBDDB5CC8',
    USDT: '0xFd086bC7CD5C481DCC9C85ebE478A1C0b69FCbb9',
    DAI: '0xDA10009cBd5D07dd0CeCc66161FC93D7c9000da1',
    WETH: '0x82aF49447D8a07e3bd95BD0d56f35241523fBab1',
    wstETH: '0x5979D7b546E38E414F7E9822514be443A4800529',
    WBTC: '0x2f2a2543B76A4166549F7aaB2e75Bef0aefC5B0f',
    LINK: '0xf97f4df75117a78c1A5a0DBb814Af92458539FB4',
    ARB: '0x912CE59144191C1204E64559FE8253a0e49E6548',
  },
}

export function mainTokens(chainId: number): Token[] {
  return Object.entries(ADDRESSES[chainId] ?? {}).map(([symbol, address]) => ({
    address,
    symbol,
    ...KINDS[symbol as MainSymbol],
  }))
}

/** `added`, followed by the main tokens that are not among them. */
export function withMainTokens(chainId: number, added: readonly Token[]): Token[] {
  const isNew = (token: Token): boolean => !added.some(({ address }) => address === token.address)
  return [...added, ...mainTokens(chainId).filter(isNew)]
}
