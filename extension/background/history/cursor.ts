import type { Address, Hash, PublicClient } from 'viem'
import type { AccountState } from '../../core/chain/account.ts'
import type { Header } from '../../core/chain/blocks.ts'
import type { Grant } from '../../core/chain/history/activity.ts'
import type { Holdings } from '../../core/chain/history/holdings.ts'
import { widthOf, without } from '../../core/chain/history/ranges.ts'
import type { BlockRange } from '../../core/chain/logs.ts'
import type { Token } from '../../core/chain/tokens.ts'
import type { OperationVerifier } from '../../core/chain/verify/index.ts'
import type { StorageArea } from '../vault/vault.ts'
import type { TokenLookup } from './rows.ts'
import type { Difference } from './views.ts'

/** The newest blocks are never taken as read, since an answer from behind leaves them out without saying so. */
export const TAIL_BLOCKS = 16n
export const FIRST_SPAN = 128n
/** Any contract can claim an allowance, so their number is bounded. */
export const MAX_GRANTS = 2000

export interface HistoryKey {
  chainId: number
  accountId: string
}

/** Where a row stands on the chain: its block, and the index of its first log. */
export type Position = readonly [block: bigint, log: number]

export type Checkpoint = Pick<Header, 'number' | 'hash' | 'timestamp'>

/** What all rows add up to. */
export interface Totals {
  /** For the coin, and then for each of the cursor's `tokens`. */
  sums: bigint[]
  /** The coin in rows from before the account's creation. The balance in the event `Created` includes it. */
  early: bigint
  /** The creation, the operations, and the nonces that cancellations passed over. */
  events: bigint
}

/** How the rows compare with the account's state at one block. */
export interface Reckoning {
  unlogged: bigint
  differences: Difference[]
  /** The account's own events that the node did not give. */
  missing: bigint
}

/** How far the chain has been read, and what is known about the rows. */
export interface Cursor {
  genesis: Hash | null
  /** A hash of the node's URL. What one node refused, another may give. */
  node: Hash | null
  /** Heads that were read, newest last. A reorg goes back to one that stands. */
  checkpoints: Checkpoint[]
  /** How many syncs in a row have had the same head. */
  quiet: number

  unread: BlockRange[]
  /** Blocks before this one need not be read. It starts at the factory's, and `bottomed` says that it is final. */
  firstBlock: bigint
  bottomed: boolean
  /** How many blocks to ask for. `served` counts the ranges since the last refusal, and is null before the first. */
  span: bigint
  served: number | null
  /** Whether the latest payment has been sought ahead of the reading. */
  scouted: boolean
  /** A single block that the node refused. Nothing older is asked for until it gives this one. */
  refused: { block: bigint; reason: string } | null
  /** The added tokens, and whether the node is asked only about these because it takes no query without an address. */
  tokens: Address[]
  narrow: boolean
  flooded: boolean

  /** The stored pages of rows, oldest first. */
  pages: { id: number; first: Position }[]
  nextPage: number
  /** Null after a change of the rows or the tokens. */
  totals: Totals | null
  /** Null while there is more to read. */
  reckoning: Reckoning | null
  /** A mismatch that reading again did not mend, where its cause may be, and how many syncs have seen it. */
  doubt: { about: string; range: BlockRange; syncs: number } | null
  /** The ids of operations whose verdict could not be had. */
  undecided: string[]
  /** The latest first. */
  payees: Address[]
  /** The contracts that the account's operations have called. */
  called: Address[]
  grants: Grant[]
  /** Absent if the blocks were read without Permit2's events, and so must be read again. */
  readsPermit2?: boolean
  /** Deposits with no log have been sought up to `block`, and `left` of them was not found. Creation makes that final. */
  sought?: { block: bigint; left: bigint; isFinal: boolean }
}

/** What one sync works with. `state` and `holdings` are those at `head`. */
export interface Sync {
  area: StorageArea
  client: PublicClient
  key: HistoryKey
  account: Address
  head: Header
  state: AccountState | null
  holdings: Holdings
  tokens: Token[]
  lookUp: TokenLookup
  verify: OperationVerifier
}

export function emptyCursor(): Cursor {
  return {
    genesis: null,
    node: null,
    checkpoints: [],
    quiet: 0,
    unread: [],
    firstBlock: 0n,
    bottomed: false,
    span: FIRST_SPAN,
    served: null,
    scouted: false,
    refused: null,
    tokens: [],
    narrow: false,
    flooded: false,
    pages: [],
    nextPage: 0,
    totals: null,
    reckoning: null,
    doubt: null,
    undecided: [],
    payees: [],
    called: [],
    grants: [],
    readsPermit2: true,
  }
}

/** The blocks that must still be read. */
export function wanted({ unread, firstBlock }: Cursor): BlockRange[] {
  return without(unread, { fromBlock: 0n, toBlock: firstBlock - 1n })
}

/** From 0 to 1, as of the last sync. */
export function progressOf(cursor: Cursor): number {
  const head = cursor.checkpoints.at(-1)
  if (!head) return 0
  const left = wanted(cursor).reduce((sum, range) => sum + widthOf(range), 0n)
  return left === 0n ? 1 : 1 - Number(left) / Number(head.number + 1n - cursor.firstBlock)
}
