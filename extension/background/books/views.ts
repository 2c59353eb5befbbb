import type { Address, Hash } from 'viem'
import type { Token } from '../../core/chain/tokens.ts'

/** Days such as `2026-03-01`, both included. Without `from` it starts at the beginning, and without `to` it ends now. */
export interface Period {
  from: string | null
  to: string | null
  /** An IANA name, such as `Europe/Berlin`. */
  timeZone: string
}

export interface Books {
  csv: string
  /** Whether no line says `Incomplete`. */
  complete: boolean
  networks: {
    chainId: number
    name: string
    /** How many lines are neither balances nor remarks. */
    entries: number
    unexplained: number
    problems: string[]
  }[]
}

/** A payment that counts for a request. Of the coin that came with no record, only the amount is known. */
export interface RequestPayment {
  amount: bigint
  record: { hash: Hash; from: Address | null; blockNumber: bigint; time: number } | null
  /** Whether another open request fitted it as well, or it fitted none of several. */
  isGuess: boolean
}

/** `probably` is paid only if the coin that came with no record is counted. */
export type RequestState = 'open' | 'partly' | 'probably' | 'paid' | 'overpaid'

export interface PaymentRequestView {
  id: string
  /** Null for the coin. */
  token: Token | null
  amount: bigint
  label: string
  createdAt: number
  state: RequestState
  received: bigint
  payments: RequestPayment[]
  /** How many blocks hold or follow its latest payment. Null if it has none with a record. */
  confirmations: number | null
}

export interface PaymentRequests {
  /** Newest first. */
  requests: PaymentRequestView[]
  /** Whether blocks since the oldest request are still to be read. */
  isReading: boolean
  /** Why a payment may be missing. */
  problem: string | null
}
