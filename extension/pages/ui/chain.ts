import { getContext, setContext } from 'svelte'

const KEY = Symbol('chain')

/** Names the chain whose prices and names hold inside the calling component. */
export function provideChain(chainId: () => number | undefined): void {
  setContext(KEY, chainId)
}

/** Gives the chain that the nearest component above has named, if one has. */
export function useChain(): () => number | undefined {
  return getContext<(() => number | undefined) | undefined>(KEY) ?? (() => undefined)
}
