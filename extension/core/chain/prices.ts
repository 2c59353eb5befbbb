import { hexToBigInt, slice, type Address, type Hex } from 'viem'
import { feedsOf, lifeOf, type Route } from './price-feeds.ts'
import { reading, view, type Answers, type Question } from './probe.ts'

// Prices are only ever shown. Nothing that is signed or paid depends on one.

/** Times are in milliseconds. */
export interface Price {
  /** What one whole coin or token is worth, in 10⁻¹⁸ US dollars. */
  usd: bigint
  /** Of the coin or token. */
  decimals: number
  /** When its oldest feed last answered. */
  updatedAt: number
  staleAt: number
}

/** By a token's address in lower case, or by `coin`. What has no sound price is left out. */
export type Prices = Record<string, Price>

interface Round {
  answer: bigint
  startedAt: number
  updatedAt: number
}

const ONE = 10n ** 18n
/** The selectors of `latestRoundData()` and `decimals()`. */
const LATEST_ROUND = '0xfeaf968c'
const DECIMALS = '0x313ce567'
/** Chainlink's example waits this long after a sequencer is back, so that the feeds can catch up. */
const GRACE_MS = 3_600_000
const CLOCK_SLACK_MS = 3_600_000

function roundOf(feed: Address): Question<Round | null> {
  const word = (words: Hex, i: number): bigint => hexToBigInt(slice(words, 32 * i, 32 * i + 32), { signed: true })
  return reading(
    view(feed, LATEST_ROUND, 4),
    (words) =>
      words && {
        answer: word(words, 1),
        startedAt: Number(word(words, 2)) * 1000,
        updatedAt: Number(word(words, 3)) * 1000,
      },
  )
}

export type PriceQuestions = {
  feeds: Record<string, { round: Question<Round | null>; decimals: Question<Hex | null> }>
  sequencers: Question<Round | null>[]
}

export const NO_PRICE_QUESTIONS: PriceQuestions = { feeds: {}, sequencers: [] }

/** For a probe. It asks every feed of the chain, so the node does not learn from it what the user holds. */
export function priceQuestions(chainId: number): PriceQuestions {
  const feeds = feedsOf(chainId)
  if (!feeds) return NO_PRICE_QUESTIONS
  const all = [feeds.coin, ...feeds.tokens.map(({ route }) => route)].flat()
  return {
    feeds: Object.fromEntries(all.map((feed) => [feed, { round: roundOf(feed), decimals: view(feed, DECIMALS) }])),
    sequencers: feeds.sequencer ? [roundOf(feeds.sequencer)] : [],
  }
}

/** A sequencer's feed answers 0 while it is up, and `startedAt` says since when. */
function isUp(round: Round | null, now: number): boolean {
  return round?.answer === 0n && round.startedAt > 0 && now - round.startedAt >= GRACE_MS
}

function priceBy(route: Route, decimals: number, { feeds }: Answers<PriceQuestions>, now: number): Price | null {
  let price: Price = { usd: ONE, decimals, updatedAt: now, staleAt: Infinity }
  for (const feed of route) {
    const { round, decimals: scale } = feeds[feed] ?? {}
    if (!round || !scale || BigInt(scale) > 36n) return null
    if (round.answer <= 0n || round.updatedAt > now + CLOCK_SLACK_MS) return null
    price = {
      usd: (price.usd * round.answer) / 10n ** BigInt(scale),
      decimals,
      updatedAt: Math.min(price.updatedAt, round.updatedAt),
      staleAt: Math.min(price.staleAt, round.updatedAt + lifeOf(feed)),
    }
  }
  return price.usd > 0n && price.staleAt > now ? price : null
}

/** `now` is this computer's time, because a node that has stopped would find its own prices fresh. */
export function pricesFrom(chainId: number, answers: Answers<PriceQuestions>, now: number): Prices {
  const feeds = feedsOf(chainId)
  if (!feeds || !answers.sequencers.every((round) => isUp(round, now))) return {}
  const assets = [{ address: 'coin', decimals: 18, route: feeds.coin }, ...feeds.tokens]
  return Object.fromEntries(
    assets.flatMap(({ address, decimals, route }) => {
      const price = priceBy(route, decimals, answers, now)
      return price ? [[address.toLowerCase(), price]] : []
    }),
  )
}
