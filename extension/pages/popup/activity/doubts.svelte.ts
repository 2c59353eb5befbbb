import type { Address } from 'viem'
import type { HistoryRow } from '../../../background/api/views.ts'
import { findLookalike } from '../../../core/input/lookalike.ts'
import { ask } from '../../ui/background.ts'
import { wallet } from '../shell/wallet.svelte.ts'

export type Doubt = 'Look-alike' | 'Unknown token'

/** Gives the reason, if any, not to take a row that a stranger made at its face value. */
export function knownDoubts(): (row: HistoryRow) => Doubt | null {
  let chosen = $state.raw<Address[]>([])
  ask('contacts.suggestions', { accountId: wallet.account.id }).then(
    (list) => (chosen = list.map(({ address }) => address)),
    () => {},
  )
  return ({ nonce, movements }) => {
    const { overview, account } = wallet
    if (nonce !== null || !overview || movements.length === 0) return null
    const known = [...chosen, overview.feeAddress, ...(account.address ? [account.address] : [])]
    if (movements.some(({ party }) => party && findLookalike(party, known))) return 'Look-alike'
    const isListed = (address: Address): boolean => overview.tokens.some(({ token }) => token.address === address)
    return movements.every(({ token }) => token && !isListed(token.address)) ? 'Unknown token' : null
  }
}
