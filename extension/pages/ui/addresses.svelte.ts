import type { FeeAddress } from '../../background/api/views.ts'
import { formatAmountShort } from '../../core/input/amount.ts'
import { ask } from './background.ts'
import { shortHex } from './format.ts'
import { Task } from './task.svelte.ts'
import { visibleText } from './untrusted.ts'

/** The ordinary addresses that the wallet can pay from. Reading starts at once. */
export class Addresses extends Task {
  all = $state.raw<FeeAddress[]>([])

  constructor() {
    super()
    void this.run(async () => (this.all = await ask('addresses.list')))
  }
}

export function describeAddress({ label, address, balance }: FeeAddress, coin: string): string {
  return `${visibleText(label, 40)}: ${formatAmountShort(balance)} ${coin} (${shortHex(address)})`
}
