import { getContext, setContext } from 'svelte'

const KEY = Symbol('coin')

/** Names the chain's own coin for every amount inside the calling component. */
export function provideCoin(coin: () => string): void {
  setContext(KEY, coin)
}

/** Gives the coin that the nearest component above has named, or ETH if none has. */
export function useCoin(): () => string {
  return getContext<(() => string) | undefined>(KEY) ?? (() => 'ETH')
}
