import { onMount } from 'svelte'
import type { PaymentRequests, RequestState } from '../../../background/api/views.ts'
import { ask } from '../../ui/background.ts'
import { errorText } from '../../ui/format.ts'
import { wallet } from '../shell/wallet.svelte.ts'

const WATCH_MS = 4000

export const REQUEST_STATES = {
  open: { tone: 'neutral', label: 'Waiting' },
  partly: { tone: 'warning', label: 'Partly paid' },
  probably: { tone: 'info', label: 'Probably paid' },
  paid: { tone: 'success', label: 'Paid' },
  overpaid: { tone: 'success', label: 'Overpaid' },
} as const satisfies Record<RequestState, object>

/** Follows the selected account's requests for payment while a screen is open and in view. */
export class RequestWatch {
  all = $state.raw<PaymentRequests>()
  error = $state('')
  #open = true

  constructor() {
    onMount(() => {
      void this.#follow()
      return () => (this.#open = false)
    })
  }

  async #read(sync: boolean): Promise<void> {
    try {
      this.all = await ask('requests.list', { accountId: wallet.account.id, sync })
      this.error = this.all.problem ?? ''
    } catch (error) {
      this.error = errorText(error)
    }
  }

  async #follow(): Promise<void> {
    await this.#read(false)
    while (this.#open) {
      if (!document.hidden) await this.#read(true)
      await new Promise((resolve) => setTimeout(resolve, WATCH_MS))
    }
  }
}
