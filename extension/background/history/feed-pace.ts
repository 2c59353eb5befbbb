import type { Overview } from '../accounts/views.ts'

// The home screen refreshes every few seconds, and reading logs costs many requests. So the feed is read from the
// chain only when the balances or the nonce have changed, and once in a new worker.

/** A node may serve a payment's log later than its balance, and a long history takes several readings. */
const MOST_READINGS = 3

export interface FeedPace {
  /** Whether to read the history of this name now. A yes counts as a reading. */
  take(name: string, overview: Overview): boolean
  /** The rows explain this overview, so further readings would bring nothing. */
  settle(name: string, overview: Overview): void
}

function figuresOf({ created, nonce, balance, tokens }: Overview): string {
  return [created, nonce, balance, ...tokens.map((it) => `${it.token.address} ${it.balance}`)].join()
}

export function isUnused({ created, balance, tokens }: Overview): boolean {
  return !created && balance === 0n && tokens.every((it) => !it.balance)
}

/** A token that pays interest has another balance in every block, and must not cause a reading for each. */
const INTEREST_PARTS = 100_000n

function isAlike(before: Overview, now: Overview): boolean {
  const accrued = now.tokens.map((held, i) => {
    const earlier = before.tokens[i]?.balance
    const gain = earlier && held.balance ? held.balance - earlier : 0n
    return gain > 0n && gain * INTEREST_PARTS < earlier! ? { ...held, balance: earlier! } : held
  })
  return figuresOf(before) === figuresOf({ ...now, tokens: accrued })
}

export function createFeedPace(): FeedPace {
  const last = new Map<string, { overview: Overview; readings: number }>()
  return {
    take(name, overview) {
      const before = last.get(name)
      const state = before && isAlike(before.overview, overview) ? before : { overview, readings: 0 }
      last.set(name, state)
      return ++state.readings <= MOST_READINGS
    },
    settle(name, overview) {
      const state = last.get(name)
      if (state && isAlike(state.overview, overview)) state.readings = MOST_READINGS
    },
  }
}
