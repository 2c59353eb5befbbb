import { concat, numberToHex, pad, parseUnits } from 'viem'
import { feedsOf } from '../../core/chain/price-feeds.ts'

const word = (value: bigint | number) => pad(numberToHex(BigInt.asUintN(256, BigInt(value))))

/**
 * Puts a stand-in for a Chainlink proxy at `address`. Its code returns `decimals` to that function, and the five words
 * of `latestRoundData()` to any other. `age` is in seconds.
 */
export function placeFeed(client, address, answer: string, { decimals = 8, age = 60 } = {}) {
  const time = Math.floor(Date.now() / 1000) - age
  const answers = [1, parseUnits(answer, decimals), time, time, 1, decimals].map(word)
  // CODECOPY the six words, jump if the selector is that of decimals(), and RETURN one part of them or the other.
  const code = '0x60c0601f5f395f3560e01c63313ce5671460195760a05ff3005b602060a0f3'
  return client.setCode({ address, bytecode: concat([code, ...answers]) })
}

/** Gives the chain's coin a price, and has a rollup's sequencer up since yesterday. */
export async function placeCoinPrice(client, chainId: number, usd: string) {
  const { coin, sequencer } = feedsOf(chainId)!
  await placeFeed(client, coin[0], usd)
  if (sequencer) await placeFeed(client, sequencer, '0', { decimals: 0, age: 86_400 })
}
