import { onMount } from 'svelte'
import type { Finds } from '../../../background/api/views.ts'
import { ask } from '../../ui/background.ts'
import { errorText } from '../../ui/format.ts'
import { wallet } from '../shell/wallet.svelte.ts'

/** A long chain on a node that serves few blocks at a time is read on only when the user asks. */
const ROUNDS = 5

/** Looks for the selected account's tokens and NFTs while a screen is open. */
export class Finder {
  finds = $state.raw<Finds>()
  busy = $state(true)
  error = $state('')
  #open = true

  constructor() {
    onMount(() => {
      void this.read()
      return () => (this.#open = false)
    })
  }

  async read(): Promise<void> {
    this.busy = true
    this.error = ''
    try {
      for (let round = 0; round < ROUNDS && this.#open; round++) {
        this.finds = await ask('tokens.find', { accountId: wallet.account.id })
        if (this.finds.progress === 1 || this.finds.problem) break
      }
    } catch (error) {
      this.error = errorText(error)
    }
    this.busy = false
  }
}
