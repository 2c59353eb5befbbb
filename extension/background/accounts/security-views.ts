import type { Hex } from 'viem'
import type { KeyChoice } from '../../core/protocol/choice.ts'
import type { OutsideOwner, PendingRecovery } from './views.ts'

export interface RulingKeys {
  choice: KeyChoice
  owner: OutsideOwner['kind'] | 'vault'
  /** What would bring them back after the loss of this computer. */
  copy: 'phrase' | 'backup' | 'none'
  /** Whether the phrase gives all that the chain asks of the vault. It may, even where it cannot restore the keys. */
  phraseSigns: boolean
  isFirst: boolean
  /** Whether other keys have taken their place on another network. */
  isOlder: boolean
}

/** Who can move an account's funds on a network. */
export interface Rule {
  /** Null if the wallet does not hold them. */
  keys: RulingKeys | null
  /** `delay` is in seconds. */
  sheet: { keysHash: Hex; delay: number } | null
}

export interface NetworkRule extends Rule {
  chainId: number
  name: string
  pending: PendingRecovery | null
  /** Whether another wallet has started a recovery with this sheet, on any network. */
  sheetWasUsed: boolean
}

export interface SecurityFacts {
  here: NetworkRule
  /** The other networks in use that answered, and the names of those that did not. */
  others: NetworkRule[]
  silent: string[]
  /** What the address commits to. Its keys are null if this wallet got the account by its sheet. */
  first: Rule
}
