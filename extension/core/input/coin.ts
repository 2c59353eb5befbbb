import { InputError } from './errors.ts'
import { cleanField } from './field.ts'
import { revealText } from './text.ts'

const COIN_LIMIT = 16

/** Well-known chains by their own coin. Any other chain is taken to use ETH until someone says otherwise. */
const CHAINS: Record<string, number[]> = {
  ETH: [1, 10, 130, 324, 8453, 42161, 59144, 84532, 534352, 11155111],
  AVAX: [43113, 43114],
  BERA: [80094],
  BNB: [56, 204],
  CELO: [42220],
  CRO: [25],
  FTM: [250],
  GLMR: [1284],
  MNT: [5000],
  MON: [143],
  POL: [137, 80002],
  RBTC: [30],
  S: [146],
  tBNB: [97],
  xDAI: [100, 10200],
}

export function knownCoin(chainId: number): string | undefined {
  return Object.keys(CHAINS).find((coin) => CHAINS[coin]!.includes(chainId))
}

export function usualCoin(chainId: number): string {
  return knownCoin(chainId) ?? 'ETH'
}

/** The symbol stands after amounts and inside sentences, so it is one word: "000 ETH" would turn 1 into 1 000. */
export function parseCoin(text: string): string {
  const coin = cleanField(text, "coin's symbol")
  if (coin.length > COIN_LIMIT) throw new InputError(`A coin's symbol can have at most ${COIN_LIMIT} characters.`)
  // "5 e1" would read as 50.
  if (/^\d?e-?\d+$/i.test(coin)) throw new InputError("A coin's symbol cannot look like a part of a number.")
  if (!/^\d?[\p{L}\p{Sc}][\p{L}\p{Sc}\d._-]*$/u.test(coin)) {
    throw new InputError("A coin's symbol is one word, such as ETH or xDAI.")
  }
  if (revealText(coin).mixedScripts) throw new InputError("The coin's symbol mixes alphabets. Type it again.")
  return coin
}
