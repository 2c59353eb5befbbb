import type { Address } from 'viem'
import type { Posting } from '../../core/chain/movement.ts'
import { findLookalike } from '../../core/input/lookalike.ts'
import type { StorageArea } from '../vault/vault.ts'
import type { HistoryKey } from './cursor.ts'
import { presenter, statusOf } from './page.ts'
import { rowsBefore, withHistory } from './store.ts'
import type { Feed, HistoryRow } from './views.ts'

// The newest rows of a history, without what strangers plant there. The history itself lists everything.

const FEED_ROWS = 10
/** A flood of spam must not make each look at the feed read the whole history. */
const ROWS_SEARCHED = 500
/** A millionth of a coin or a token pays for nothing. */
const DUST_PARTS = 1_000_000n

/** What the user has chosen, and so what a stranger cannot have planted. */
export interface Familiar {
  tokens: readonly Address[]
  addresses: readonly Address[]
}

function isDust({ amount, token, tokenId }: Posting): boolean {
  if (tokenId !== undefined) return amount === 0n
  // Decimals are a token's own word. No amount has more than 78 digits.
  return amount * DUST_PARTS <= 10n ** BigInt(Math.min(token?.decimals ?? 18, 90))
}

/** Leaves out unknown tokens, empty transfers, strangers' dust, and senders that imitate an address. Newest first. */
export function withoutSpam(rows: readonly HistoryRow[], familiar: Familiar): HistoryRow[] {
  const tokens = new Set(familiar.tokens)
  const chosen = new Set(familiar.addresses)
  // Scammers also imitate whoever paid the account before, so the rows are judged oldest first.
  const imitable = [...chosen]
  function isWanted(movement: Posting): boolean {
    const { direction, party, token, amount } = movement
    if (amount === 0n || (token && !tokens.has(token.address))) return false
    if (direction === 'out' || !party || chosen.has(party)) return true
    if (isDust(movement) || findLookalike(party, imitable)) return false
    if (!imitable.includes(party)) imitable.push(party)
    return true
  }
  const kept = rows.toReversed().flatMap((row): HistoryRow | [] => {
    if (row.nonce !== null) return row
    const movements = row.movements.filter(isWanted)
    return movements.length > 0 ? { ...row, movements } : []
  })
  return kept.reverse()
}

export function readFeed(area: StorageArea, key: HistoryKey, familiar: Familiar): Promise<Feed> {
  return withHistory(area, key, async (cursor) => {
    const present = presenter(cursor)
    const newest: HistoryRow[] = []
    let searched = 0
    for await (const stored of rowsBefore(area, key, cursor)) {
      const row = present(stored)
      if (row) newest.push(row)
      if (++searched === ROWS_SEARCHED) break
    }
    const rows = withoutSpam(newest, { ...familiar, tokens: [...familiar.tokens, ...cursor.called] })
    const { problem, unlogged } = statusOf(cursor)
    return { rows: rows.slice(0, FEED_ROWS), unlogged, problem }
  })
}
