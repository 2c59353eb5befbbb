import { untrack } from 'svelte'
import type { Result } from '../../../background/api/messages.ts'
import type { Preview } from '../../../background/api/views.ts'
import { toJson } from '../../../core/base/json.ts'
import { ask } from '../../ui/background.ts'
import { errorText } from '../../ui/format.ts'
import { wallet } from '../shell/wallet.svelte.ts'

type Holdings = Result<'addresses.holdings'>

const LOOK_MS = 4000
/** Fees move, so a review is renewed even if nothing has arrived. */
const REVIEW_MS = 2 * 60_000

/** Without an address or the keys in force there is no review. The account's own notices then say why. */
export const canAddFunds = (): boolean => wallet.account.address !== null && wallet.overview?.choice !== null

/** The review of `addFunds`, kept up with what arrives. A look takes two requests, and only a change takes a review. */
export class Arrivals {
  preview = $state.raw<Preview | null>(null)
  problem = $state('')
  #reviewed = { rest: '', at: -Infinity }
  #isLooking = false
  #wanted: () => boolean

  /** Looks while the screen is mounted and `wanted`. */
  constructor(wanted: () => boolean) {
    this.#wanted = wanted
    const isWanted = $derived(wanted())
    const feeBalance = $derived(wallet.overview?.feeBalance)
    $effect(() => {
      if (!isWanted) return
      void feeBalance
      const look = (): void => void (document.hidden || this.#look())
      untrack(() => void this.#look())
      const timer = setInterval(look, LOOK_MS)
      document.addEventListener('visibilitychange', look)
      return () => {
        clearInterval(timer)
        document.removeEventListener('visibilitychange', look)
      }
    })
  }

  /** Drops the review, so that the next look makes a new one. */
  forget(): void {
    this.preview = null
    this.#reviewed.at = -Infinity
  }

  async #holdings(): Promise<Holdings | null> {
    const address = this.preview?.funding?.address ?? wallet.overview?.feeAddress
    return address ? ask('addresses.holdings', { address }) : null
  }

  /** The balance is held against the review's own, which may have come from a node that was behind. */
  #isCurrent(balance: bigint | undefined, rest: string): boolean {
    const agrees = !this.preview?.funding || balance === this.preview.funding.held
    return agrees && rest === this.#reviewed.rest && Date.now() - this.#reviewed.at < REVIEW_MS
  }

  async #look(): Promise<void> {
    if (this.#isLooking) return
    this.#isLooking = true
    try {
      const seen = await this.#holdings()
      const rest = toJson([seen?.tokens ?? [], (wallet.entries ?? []).map(({ state }) => state)])
      if (!this.#isCurrent(seen?.balance, rest)) {
        const preview = await ask('outbox.preview', { accountId: wallet.account.id, intent: { kind: 'addFunds' } })
        // The user may have confirmed the earlier review meanwhile.
        if (!this.#wanted()) return
        this.preview = preview
        this.#reviewed = { rest, at: Date.now() }
      }
      this.problem = ''
    } catch (error) {
      this.problem = errorText(error)
    } finally {
      this.#isLooking = false
    }
  }
}
