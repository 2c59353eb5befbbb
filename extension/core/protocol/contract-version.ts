import type { Abi, Address, Hex, TypedDataDefinition } from 'viem'
import type { KeyChoice } from './choice.ts'
import type { Scope } from './hashes.ts'
import type { Keys, OwnerKind } from './keys.ts'
import type {
  AccountEvent,
  AccountNote,
  AccountState,
  DeviceKey,
  Located,
  LoggedStart,
  Operation,
  Recorded,
  SignedOperation,
  Transaction,
} from './records.ts'
import type { Signatures } from './signatures.ts'
import type { SharedContract } from './verifiers.ts'

/**
 * All that the wallet knows of one release of the contracts. An account belongs to the version that gave it its
 * address, for good. Nothing here asks a node: chain/ does that, with what it finds here.
 */
export interface ContractVersion {
  version: number
  factory: Address
  /** What each of its accounts needs on a chain, besides the verifier of its keys, in the order of deployment. */
  contracts: readonly SharedContract[]
  /** The verifiers that its keys may name, by liboqs name. */
  verifiers: Readonly<Record<string, Address>>
  /** What its keys call an owner whose secret key is at hand, if they name the kind at all. */
  ownerKind?: OwnerKind
  /** The configurations that its accounts can have. */
  choices: readonly KeyChoice[]
  /** Whether its operations sign terms, and can be Express. */
  hasTerms: boolean
  /** The hash of first keys from which their account's address follows. */
  originOf(firstKeys: Keys): Hex
  addressOf(firstKeysHash: Hex): Address
  hashes: Hashes
  calldata: Calldata
  views: Views
  storage: Storage
  events: Events
  errors: Errors
  gas: Gas
}

/** The 32 bytes that the keys sign. */
export interface Hashes {
  operation(scope: Scope, operation: Operation): Hex
  /** The same from an event, if `keys` were in force. */
  recorded(chainId: number, operation: Recorded, keys: Keys): Hex
  /** For a contract or a site that asks about `hash` through ERC-1271. */
  message(scope: Scope, hash: Hex, epoch?: number): Hex
  /** The same as EIP-712, for an owner that signs nothing else. A transfer is wrapped, and so has another hash. */
  typed?: {
    operation(scope: Scope, operation: Operation): TypedDataDefinition
    message(scope: Scope, hash: Hex, epoch?: number): TypedDataDefinition
  }
}

export interface Calldata {
  /** The transaction that executes an operation of `account`, and creates the account if need be. */
  operation(account: Address, operation: SignedOperation): Promise<Transaction>
  /** The transaction that only creates an account. */
  creation(firstKeys: Keys): Transaction
  /** The `signature` argument of ERC-1271. */
  erc1271Signature(keys: Keys, signatures: Signatures): Promise<Hex>
}

/** The data of calls that only read. */
export interface Views {
  /** To the account. The answer has `words` words, and the first one is what `addressOf` takes. */
  state: { data: Hex; words: number; decode(answer: Hex): AccountState }
  /** To the account. The answer is the hash of the Anchored signature of that nonce. */
  anchor?(nonce: bigint): Hex
  /** To the factory. The answer is the mark of the block in which it was deployed. */
  deployedMark: { data: Hex; decode(answer: Hex): bigint }
}

/** Words of storage by their slots. */
export type Slots = Record<Hex, Hex>

/** The account's storage: for a second opinion on its nonce, and for simulations under other keys. */
export interface Storage {
  nonceSlot: Hex
  nonceIn(word: bigint): bigint
  /** The epoch, from the same word. Version 1 has none. */
  epochIn?(word: bigint): number
  /** Puts other keys where an account in this state has those in force, so that an operation costs it the same. */
  withKeysReplaced(state: AccountState, keys: Keys, device?: DeviceKey): Slots
  /** Puts other keys in force in any state, as a key change does. */
  withKeysChanged(keys: Keys): Slots
  /** The code and the storage of an account that has these first keys and this nonce. */
  created(firstKeys: Keys, nonce: bigint): { code: Hex; stateDiff: Slots }
}

export interface RawLog {
  topics: [] | [Hex, ...Hex[]]
  data: Hex
}

export type EventKind = AccountEvent['kind'] | AccountNote['kind'] | 'recoveryStart' | 'received'

export interface Events {
  /** The first topic of each. An operation's second topic is its nonce, and a transfer's third is its receiver. */
  topics: Partial<Record<EventKind, Hex>>
  /** What a log gives as the hash of its account's first keys, or null. It must be quick for a stranger's log too. */
  claimedFirstKeysHash(log: RawLog): Hex | null
  /** Only for a log whose address follows from that claim. */
  decode(log: RawLog, located: Located): AccountEvent | null
  /** Only for a log of the account. Null if it is no note of this version's. */
  decodeNote?(log: RawLog): AccountNote | null
  /** Only for a log of the account. Null if it is no start of a recovery. */
  decodeStart?(log: RawLog): LoggedStart | null
  /** Only for a log of the account with the `received` topic. */
  decodeReceived(log: RawLog): { sender: Address; amount: bigint }
}

export interface Errors {
  /** A call that fails must be reported as `CallFailed(uint256 position, bytes reason)`. */
  abi: Abi
  /** By the error's name, each as the end of a sentence. */
  sentences: Readonly<Record<string, string>>
}

export interface Gas {
  /** What must be left over before a call that has a minimum, but is not spent. */
  callReserve: bigint
  /** What a plain payment took when it was last measured, as an account's first operation and as a later one. */
  ofTransfer(choice: KeyChoice): { first: number; later: number; express?: number }
}
