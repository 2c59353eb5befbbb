import type { PublicClient } from 'viem'
import { latestHeader, type Header } from '../../core/chain/blocks.ts'
import type { Network } from './views.ts'

/** With three answers in ten from behind, five in a row come once in 400 times. */
const TRIES = 5
/** A height that no answer has reached for this long is forgotten: it was false, or a reorg has shortened the chain. */
const HEIGHT_KEPT_MS = 2 * 60_000
/** A little longer than the home screen takes between two refreshes. */
const RECENT_MS = 10_000

/** What each network's node has said of its head, so that an answer from behind can be told. */
export interface Heads {
  /** The head, asked again while it is below `least` or below an earlier answer. `behind` if it stayed so. */
  read(network: Network, client: PublicClient, least?: bigint): Promise<{ head: Header; behind: boolean }>
  /** The head that was read a moment ago, for whoever can do with that. */
  recent(network: Network): Header | undefined
  /** For a development chain that has been restarted. */
  forget(network: Network): void
}

export function createHeads(now: () => number): Heads {
  const highest = new Map<string, { head: Header; at: number }>()
  const keyOf = ({ chainId, rpcUrl }: Network): string => `${chainId} ${rpcUrl}`

  function seenWithin(network: Network, ms: number): Header | undefined {
    const seen = highest.get(keyOf(network))
    return seen && Math.abs(now() - seen.at) < ms ? seen.head : undefined
  }

  return {
    async read(network, client, least = 0n) {
      for (let tries = 1; ; tries++) {
        const head = await latestHeader(client)
        const isHighest = head.number >= (seenWithin(network, HEIGHT_KEPT_MS)?.number ?? 0n)
        if (isHighest) highest.set(keyOf(network), { head, at: now() })
        const behind = !isHighest || head.number < least
        if (!behind || tries === TRIES) return { head, behind }
      }
    },
    recent: (network) => seenWithin(network, RECENT_MS),
    forget: (network) => void highest.delete(keyOf(network)),
  }
}
