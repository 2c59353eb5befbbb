import type { Address, Hash, Hex } from 'viem'
import type { UnsignedTransaction } from '../../../core/chain/transactions.ts'
import type { AccountsContext } from '../../accounts/context.ts'
import type { Store } from '../../vault/storage.ts'
import type { Entry } from './entry.ts'
import type { OutboxStore } from './store.ts'

/** By entry id, for this run of the browser. It is in memory only, where no one else can write. */
export type Admissions = Record<string, { at: number; spent: boolean }>

/** Decides when the outbox looks at which chain. */
export interface Tracker {
  /** Runs `job` while nothing else changes this chain's entries. */
  exclusive<Result>(chainId: number, job: () => Promise<Result>): Promise<Result>
  /** Looks at a chain once the look under way has ended, and goes on looking while a transaction is in flight. */
  look(chainId: number): Promise<void>
  /** The same, unless the chain is being followed or nothing can have changed. It asks the node as little as it can. */
  glance(chainId: number): Promise<void>
  /** Looks at every chain on which something is under way. */
  resume(): Promise<void>
  /** Why the last look told nothing about this entry. */
  trouble(entry: Entry): string | null
  /** Ends the timers, as the death of the worker does. */
  stop(): void
}

/** An address that pays for gas, and whose key is in no vault. The library's provider has one. */
export interface OutsidePayer {
  address: Address
  sign(transaction: UnsignedTransaction): Promise<{ raw: Hex; hash: Hash }>
}

export interface OutboxContext extends AccountsContext {
  outsidePayer?: OutsidePayer
  outbox: OutboxStore
  tracker: Tracker
  admissions: Store<Admissions>
}
