import type { Overview } from '../accounts/views.ts'

// The home screen refreshes every few seconds, and reading logs costs many requests. So the feed is read from the
// chain only when the balances or the nonce have changed, and once in a new worker.

/** A node may serve a payment's log later than its balance, and a long history takes several readings. */
const MOST_READINGS = 3
/** After those, a node that failed is tried again this often. */
const RETRY_MS = 60_000
/** A token that pays interest has another balance in every block. A gain below one such part is taken for that. */
const INTEREST_PARTS = 100_000n

export interface FeedPace {
  /** Whether to read the history of this name now. A yes counts as a reading. */
  take(name: string, overview: Overview, hasFailed: boolean): boolean
  /** The rows explain this overview, so further readings would bring nothing. */
  settle(name: string, overview: Overview): void
}

function isAlike(before: Overview, now: Overview): boolean {
  const figures = ({ created, nonce, balance, tokens }: Overview): string =>
    [created, nonce, balance, ...tokens.map(({ token }) => token.address)].join()
  if (figures(before) !== figures(now)) return false
  return now.tokens.every(({ balance }, i) => {
    const earlier = before.tokens[i]!.balance ?? 0n
    const gain = (balance ?? 0n) - earlier
    return gain >= 0n && gain * INTEREST_PARTS <= earlier
  })
}

export function createFeedPace(now: () => number): FeedPace {
  const last = new Map<string, { overview: Overview; readings: number; readAt: number }>()
  return {
    take(name, overview, hasFailed) {
      const before = last.get(name)
      const state = before && isAlike(before.overview, overview) ? before : { overview, readings: 0, readAt: now() }
      if (state.readings >= MOST_READINGS && !(hasFailed && now() - state.readAt >= RETRY_MS)) return false
      last.set(name, { overview: state.overview, readings: state.readings + 1, readAt: now() })
      return true
    },
    settle(name, overview) {
      const state = last.get(name)
      if (state && isAlike(state.overview, overview)) state.readings = MOST_READINGS
    },
  }
}
