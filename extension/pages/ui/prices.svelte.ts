import browser from 'webextension-polyfill'
import { PRICES_FORMAT, PRICES_KEY, type StoredPrices } from '../../background/api/prices.ts'
import { fromJson } from '../../core/base/json.ts'
import type { Price } from '../../core/chain/prices.ts'
import { ask } from './background.ts'
import { worthAt } from './money.ts'

const FOLLOW_MS = 30_000
/** A feed that was not asked for this long may have moved by any amount. */
const SHOWN_MS = 30 * 60_000

/** What some assets are worth in 10⁻¹⁸ US dollars, and when the oldest of their prices was set. */
export interface Worth {
  usd: bigint
  updatedAt: number
}

/** The prices that the background has last read, by chain id. A null `token` is the chain's own coin. */
class Prices {
  #chains = $state.raw<StoredPrices['chains']>({})
  /** The time against which ages are told. */
  now = $state(Date.now())

  of(chainId: number | undefined, token: string | null): Price | null {
    const read = this.#chains[chainId ?? '']
    const price = read?.prices[token?.toLowerCase() ?? 'coin']
    return price && price.staleAt > this.now && this.now - read.readAt < SHOWN_MS ? price : null
  }

  /** Null if there is no price. */
  worth(chainId: number | undefined, token: string | null, amount: bigint): Worth | null {
    const price = this.of(chainId, token)
    return price && { usd: worthAt(price, amount), updatedAt: price.updatedAt }
  }

  /** Takes what is stored, and asks no node. Reading an overview stores its network's prices. */
  async load(): Promise<void> {
    const text = (await browser.storage.session.get(PRICES_KEY))[PRICES_KEY]
    const stored = typeof text === 'string' ? fromJson<StoredPrices & { format?: number }>(text) : null
    this.#chains = stored?.format === PRICES_FORMAT ? stored.chains : {}
    this.now = Date.now()
  }

  /** Keeps a network's prices fresh until the returned function is called. It is for a page that reads no overview. */
  follow(chainId: number): () => void {
    const refresh = async (): Promise<void> => {
      await this.load()
      if (document.hidden) return
      // Without prices a page shows the amounts alone.
      await ask('prices.refresh', { chainId }).catch(() => {})
      await this.load()
    }
    void refresh()
    const timer = setInterval(refresh, FOLLOW_MS)
    return () => clearInterval(timer)
  }
}

export const prices = new Prices()
