import type { Address, Hash } from 'viem'
import type { Token } from './wallet.ts'

/** Something that happened to an account, rebuilt from the chain. */
export interface HistoryRow {
  id: string
  kind: 'sent' | 'received' | 'batch' | 'keyChange' | 'created'
  hash: Hash
  blockNumber: bigint
  /** Seconds since 1970. */
  time: number
  /** `token` is null for ETH. `party` is null for what arrived before the account contract existed. */
  movements: { direction: 'in' | 'out'; party: Address | null; amount: bigint; token: Token | null; tokenId?: bigint }[]
  message: string
  /** For the account's own operations. */
  nonce: bigint | null
  verdict: 'valid' | 'invalid' | 'unknown' | null
}

export interface HistoryPage {
  /** Newest first. */
  rows: HistoryRow[]
  /** Pass as `before` to get older rows; null at the end. */
  next: string | null
  /** False until the whole chain has been read. */
  complete: boolean
  /** From 0 to 1. */
  progress: number
  problem: string | null
  /** ETH that arrived before the account contract existed, which leaves no log. It gets a row at creation. */
  unlogged: bigint
}

export interface Allowance {
  /** An NFT collection has 0 decimals. */
  token: Token
  spender: Address
  /** `all` is `setApprovalForAll`. */
  amount: bigint | 'all'
}
