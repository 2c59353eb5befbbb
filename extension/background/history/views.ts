import type { Address, Hash } from 'viem'
import type { Activity } from '../../core/chain/history/activity.ts'
import type { NamedQuantity, Posting } from '../../core/chain/movement.ts'
import type { Token } from '../accounts/views.ts'

/** Something that happened to an account, rebuilt from the chain. */
export interface HistoryRow {
  id: string
  kind: Activity['kind']
  hash: Hash
  blockNumber: bigint
  /** Seconds since 1970. */
  time: number
  /** `party` is null for what arrived before the account contract existed, and for a fee repaid to whoever submitted. */
  movements: Posting[]
  message: string
  /** For the account's own operations. */
  nonce: bigint | null
  /** For a cancellation that passed over nonces: the first of them. They have no rows. */
  voidsFrom?: bigint
  /** `declined` if a token did not make one of its payments. `movements` has those that were made. */
  verdict: 'valid' | 'invalid' | 'unknown' | 'declined' | null
}

/** `usual` folds a run of transfers of tokens that the user does not know. `own` is what the account signed. */
export type HistoryFilter = 'usual' | 'own' | 'all'

/** What the account holds beyond what its rows add up to. It is below zero if it holds less. */
export type Difference = Omit<NamedQuantity, 'tokenId'>

export interface HistoryPage {
  /** Newest first. */
  rows: HistoryRow[]
  /** Pass as `before` to get older rows; null at the end. */
  next: string | null
  /** Whether the whole chain has been read. The rows, `unlogged` and `differences` then add up to the balances. */
  complete: boolean
  /** From 0 to 1. */
  progress: number
  problem: string | null
  /** The coin that arrived with no log before the account contract existed. It gets a row at creation. */
  unlogged: bigint
  /** For the coin and each added token. Empty while the chain is being read. */
  differences: Difference[]
  /** How many rows of unknown tokens this page passes over. */
  folded: number
  /** Whether there were too many transfers of tokens that are not added to keep them all. */
  flooded: boolean
}

export interface Allowance {
  /** An NFT collection has 0 decimals. */
  token: Token
  spender: Address
  /** `all` is `setApprovalForAll`. */
  amount: bigint | 'all'
  /** Set if Permit2 keeps it. `until` is in seconds since 1970. */
  permit2?: { until: number }
}

/** The newest rows of the history that are worth showing on the home screen. */
export interface Feed {
  /** Newest first. */
  rows: HistoryRow[]
  /** As in `HistoryPage`. */
  unlogged: bigint
  problem: string | null
}

/** A token or an NFT that the account holds, and that is not on the network's list of tokens. */
export interface Find {
  token: Token
  tokenId?: bigint
  amount: bigint
  /** `main` is one of the network's main tokens. The account has `used` one that it called or got by its own operation. */
  origin: 'main' | 'used' | 'unasked'
  /** The symbol of the known asset that it could be taken for. */
  imitates: string | null
}

export interface Finds extends Pick<HistoryPage, 'complete' | 'progress' | 'problem'> {
  tokens: Find[]
  nfts: Find[]
}
