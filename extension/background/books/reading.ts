import type { Address } from 'viem'
import type { Header } from '../../core/chain/blocks.ts'
import { BEFORE_ALL } from '../../core/chain/history/gaps.ts'
import { holdingsOf } from '../../core/chain/history/holdings.ts'
import { firstBlockFrom } from '../../core/chain/marks.ts'
import { nodeIsBehind } from '../../core/chain/node-errors.ts'
import { isUsed, probe } from '../../core/chain/probe.ts'
import type { Token } from '../../core/chain/tokens.ts'
import type { AccountsContext, Connection } from '../accounts/context.ts'
import { progressOf, type Cursor } from '../history/cursor.ts'
import { presenter, statusOf } from '../history/page.ts'
import { readCursor, readRows, withHistory } from '../history/store.ts'
import { syncHistory } from '../history/sync.ts'
import type { HistoryRow } from '../history/views.ts'
import type { Holder } from './holders.ts'

// What the books take from the accounts' histories.

/** How often a history may be synced without getting further, as when the node is behind `head`. */
const IDLE_SYNCS = 8

export interface AccountHistory {
  holder: Holder
  cursor: Cursor
  /** Up to the head, oldest first. The row of the creation has the whole balance of that moment. */
  rows: HistoryRow[]
  problem: string | null
}

/** Nothing leaves an account before it is created, so one that is not, and holds nothing, has nothing to list. */
export async function holdersInUse(
  { client }: Connection,
  head: Header,
  holders: readonly Holder[],
  tokens: readonly Token[],
): Promise<Holder[]> {
  const contracts = tokens.map(({ address }) => address)
  const questions = holders.map(({ address }) => ({ used: isUsed(address), held: holdingsOf(address, contracts) }))
  const answers = await probe(client, head, questions)
  return holders.filter((_, i) => answers[i]!.used || answers[i]!.held.some(Boolean))
}

/** Reads an account's history up to `head`, for as long as `goesOn` says so. */
export async function readHistory(
  wallet: AccountsContext,
  node: Connection,
  head: Header,
  holder: Holder,
  goesOn: (progress: number) => boolean,
): Promise<AccountHistory> {
  const key = { chainId: node.network.chainId, accountId: holder.account.id }
  for (let idle = 0; ;) {
    await syncHistory(wallet, node, holder.account, { deposits: true })
    const cursor = await readCursor(wallet.bulk, key)
    const { complete, problem } = statusOf(cursor)
    const hasHead = cursor.checkpoints.at(-1)!.number >= head.number
    if (!hasHead && ++idle === IDLE_SYNCS) throw nodeIsBehind()
    if (hasHead && (complete || problem || !goesOn(progressOf(cursor)))) break
  }
  return withHistory(wallet.bulk, key, async (cursor) => {
    const present = presenter(cursor)
    const rows = (await readRows(wallet.bulk, key, cursor))
      .filter(({ blockNumber }) => blockNumber <= head.number)
      .flatMap((row) => (row.kind === 'created' ? row : (present(row) ?? [])))
    const { progress, problem } = statusOf(cursor)
    const unread = `Only ${Math.floor(progress * 100)}% of the chain has been read. Export again to read on.`
    return { holder, cursor, rows, problem: problem ?? (progress < 1 ? unread : null) }
  })
}

/**
 * The tokens and NFT collections that have books: the added ones, those that an account has called, and those that its
 * own operations moved. Spam can bring none of these about.
 */
export function bookedTokens(
  added: readonly Token[],
  histories: readonly AccountHistory[],
): { tokens: Token[]; collections: Token[] } {
  const tokens = new Map<Address, Token>(added.map((token) => [token.address, token]))
  const collections = new Map<Address, Token>()
  const called = new Set(histories.flatMap(({ cursor }) => cursor.called))
  for (const { nonce, movements } of histories.flatMap(({ rows }) => rows)) {
    for (const { token, tokenId } of movements) {
      if (!token || (nonce === null && !called.has(token.address) && !tokens.has(token.address))) continue
      const kept = tokenId === undefined ? tokens : collections
      if (!kept.has(token.address)) kept.set(token.address, token)
    }
  }
  return { tokens: [...tokens.values()], collections: [...collections.values()] }
}

/** The last block before a time in seconds. */
export async function blockBefore(
  { client }: Connection,
  head: Header,
  time: number,
  rows: readonly HistoryRow[],
): Promise<bigint> {
  if (time > head.timestamp) return head.number
  if (time === -Infinity) return BEFORE_ALL
  const found = await firstBlockFrom(client, BigInt(time), 0n, head.number)
  // The search takes a block that the node has pruned for an older one, which a stored row may disprove.
  return (
    rows.reduce((first, row) => (row.time >= time && row.blockNumber < first ? row.blockNumber : first), found) - 1n
  )
}
