import type { Address } from 'viem'
import { mainTokens } from './main-tokens.ts'

// Chainlink's aggregator proxies, as facts about each chain. Those of OP Mainnet and most of Base's are from the Aave
// address book (BGD Labs). Every address was compared with at least two public deployment configurations that name the
// same pair. Test networks have none, since their coins are worth nothing. This file imports no library.

/** Feeds whose answers multiply to a price in US dollars, such as WBTC in BTC and BTC in dollars. */
export type Route = readonly Address[]

export interface Feeds {
  coin: Route
  /** By the token's address. The decimals are the list's, so a token cannot change what it seems to be worth. */
  tokens: { address: Address; decimals: number; route: Route }[]
  /** On a rollup, the feed that tells whether its sequencer is up. */
  sequencer?: Address
}

const ETH = {
  1: '0x5f4eC3Df9cbd43714FE2740f5E3616155c5b8419',
  10: '0x13e3Ee699D1909E989722E753853AE30b17e08c5',
  8453: '0x71041dddad3595F9CEd3DcCFBe3D1F4b0a16Bb70',
  42161: '0x639Fe6ab55C921f74e7fac1ee960C0B6293ba612',
} as const

/** The names are the keys of main-tokens.ts, which gives each one's address. No token is asked for its symbol. */
const ROUTES: Record<number, { WETH: Route } & Record<string, Route>> = {
  1: {
    WETH: [ETH[1]],
    USDC: ['0x8fFfFfd4AfB6115b954Bd326cbe7B4BA576818f6'],
    USDT: ['0x3E7d1eAB13ad0104d2750B8863b489D65364e32D'],
    DAI: ['0xAed0c38402a5d19df6E4c03F4E2DceD6e29c1ee9'],
    USDS: ['0xfF30586cD0F29eD462364C7e81375FC0C71219b1'],
    EURC: ['0x04F84020Fdf10d9ee64D1dcC2986EDF2F556DA11'],
    WBTC: ['0xfdFD9C85aD200c506Cf9e21F1FD8dd01932FBB23', '0xF4030086522a5bEEa4988F8cA5B36dbC97BeE88c'],
    cbBTC: ['0x2665701293fCbEB223D11A08D826563EDcCE423A'],
    LINK: ['0x2c1d072e956AFFC0D435Cb7AC38EF18d24d9127c'],
    UNI: ['0x553303d460EE0afB37EdFf9bE42922D8FF63220e'],
  },
  10: {
    WETH: [ETH[10]],
    USDC: ['0x16a9FA2FDa030272Ce99B29CF780dFA30361E0f3'],
    'USDC.e': ['0x16a9FA2FDa030272Ce99B29CF780dFA30361E0f3'],
    USDT: ['0xECef79E109e997bCA29c1c0897ec9d7b03647F5E'],
    DAI: ['0x8dBa75e83DA73cc766A7e5a0ee71F656BAb470d6'],
    wstETH: ['0x698B585CbC4407e2D54aa898B2600B53C68958f7'],
    WBTC: ['0x718A5788b89454aAE3A028AE9c111A29Be6c2a6F'],
    LINK: ['0xCc232dcFAAE6354cE191Bd574108c1aD03f86450'],
    OP: ['0x0D276FC14719f9292D5C1eA2198673d1f4269246'],
  },
  8453: {
    WETH: [ETH[8453]],
    USDC: ['0x7e860098F58bBFC8648a4311b374B1D669a2bc6B'],
    DAI: ['0x591e79239a7d679378eC8c847e5038150364C78F'],
    EURC: ['0xDAe398520e2B67cd3f27aeF9Cf14D93D927f8250'],
    wstETH: ['0x43a5C292A453A3bF3606fa856197f09D7B74251a', ETH[8453]],
    cbBTC: ['0x07DA0E54543a844a80ABE69c8A12F22B3aA59f9D'],
  },
  42161: {
    WETH: [ETH[42161]],
    USDC: ['0x50834F3163758fcC1Df9973b6e91f0F0F0434aD3'],
    'USDC.e': ['0x50834F3163758fcC1Df9973b6e91f0F0F0434aD3'],
    USDT: ['0x3f3f5dF88dC9F13eac63DF89EC16ef6e7E25DdE7'],
    DAI: ['0xc5C8E77B397E531B8EC06BFb0048328B30E9eCfB'],
    wstETH: ['0xb523AE262D20A936BC152e6023996e46FDC2A95D', ETH[42161]],
    WBTC: ['0xd0C7101eACbB49F3deCcCc166d238410D6D46d57'],
    LINK: ['0x86E53CF1B870786351Da77A57575e79CB55812CB'],
    ARB: ['0xb2A824043730FE05F3DA2efaFa1CBbe83fa548D6'],
  },
}

const SEQUENCERS: Record<number, Address> = {
  10: '0x371EAD81c9102C9BF4874A9075FFFf170F2Ee389',
  8453: '0xBCF85224fc0756B9Fa45aA7892530B47e10b6433',
  42161: '0xFdB631F5EE196F0ed6FAa767959853A9F217697D',
}

const HOUR_MS = 3_600_000
const HOURLY: readonly Address[] = [ETH[1], ETH[10], ETH[8453]]

/** A feed answers anew when its price moves, and otherwise after a day at most, or after an hour for the hourly ones. */
export function lifeOf(feed: Address): number {
  return (HOURLY.includes(feed) ? 3 : 25) * HOUR_MS
}

export function feedsOf(chainId: number): Feeds | null {
  const routes = ROUTES[chainId]
  if (!routes) return null
  const tokens = mainTokens(chainId).flatMap(({ address, symbol, decimals }) =>
    routes[symbol] ? [{ address, decimals, route: routes[symbol] }] : [],
  )
  return { coin: routes.WETH, tokens, sequencer: SEQUENCERS[chainId] }
}
