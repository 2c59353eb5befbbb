import type { Account, Address, EIP1193Provider, Hex, Transport } from 'viem'
import type { SigningKeys } from '../../../core/protocol/derive.ts'
import type { Keys } from '../../../core/protocol/keys.ts'

// What users of the provider see. These declarations ship, so they import nothing of the background.

type Awaitable<T> = T | Promise<T>

/** A run is one process. It is `finished` if it exited with code 0. */
export type RunStanding = 'running' | 'finished' | 'interrupted'

/** Text by key. A `Map` is one. Each change must be whole, and on disk when it resolves. */
export interface ProviderStore {
  get(key: string): Awaitable<string | null | undefined>
  set(key: string, text: string): Awaitable<unknown>
  delete(key: string): Awaitable<unknown>
  /** Adds one to a counter that starts at 0, and gives the sum: never the same one twice. Express needs it. */
  increment?(key: string): Awaitable<number>
  /** Runs `job` while no other process runs one. A store that processes share needs it. */
  lock?<Result>(job: () => Promise<Result>): Promise<Result>
  /** With it, a payment without an id is recognised even after it has been mined. */
  runs?: { current(): Promise<string>; standing(run: string): Promise<RunStanding> }
}

export interface ProviderOptions {
  /** What `deriveKeys` or `generateKeys` gives. */
  signer: SigningKeys
  /** Pays the gas. */
  payer: Account
  transport: Transport
  /** Without one, nothing outlives the process. */
  store?: ProviderStore
  /** The account's first keys, if `signer` has taken their place. */
  firstKeys?: Keys
  /** Refuses keys of another version of the contracts. */
  version?: number
  /** In wei. A transaction that is expected to cost more is not signed. */
  maxFee?: bigint
  /** How many milliseconds a payment may wait until a node has it. By default ten minutes. */
  timeout?: number
}

/** What to price: a payment in the chain's coin, or calls. */
export type Priced =
  | { receiver: Address; amount: bigint; message?: string }
  | { calls: readonly { to: Address; value?: bigint; data?: Hex; gas?: bigint }[] }

export interface CostEstimate {
  gas: bigint
  /** In wei, with a rollup's own fees. */
  fee: bigint
  /** What the payer must hold. */
  maxFee: bigint
  /** Whether the device key signs in the place of the ML-DSA key. */
  express: boolean
}

export type TwofoldProvider = EIP1193Provider & {
  /** What it would cost now. Nothing is signed. */
  estimateCost(what: Priced): Promise<CostEstimate>
  /** From here on, a payment without an id is new, whatever earlier runs have sent. */
  forgetRuns(): Promise<void>
}
