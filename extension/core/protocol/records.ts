import type { Address, Hash, Hex } from 'viem'
import type { Call } from './hashes.ts'
import type { Keys } from './keys.ts'
import type { Signatures } from './signatures.ts'

// What the wallet writes to an account and reads from it, in one form for every contract version.

export interface Transaction {
  to: Address
  data: Hex
}

/** What an operation does. A deadline is in seconds since 1970, by the chain's clock. */
export type Action =
  | { kind: 'transfer'; receiver: Address; amount: bigint; message: string }
  | { kind: 'batch'; calls: readonly Call[]; deadline: bigint }
  | { kind: 'keyChange'; next: Keys; deadline: bigint }

export interface Operation {
  chainId: number
  /** The contract version and the first keys give the account's address, and let a submitter create the account. */
  version: number
  firstKeys: Keys
  /** The keys in force. */
  keys: Keys
  nonce: bigint
  action: Action
}

export interface SignedOperation extends Operation {
  signatures: Signatures
  /** By the new keys of a key change. */
  nextSignatures?: Signatures
}

/** An address does not tell which version of the contracts stands at it, so the two go together. */
export interface VersionedAccount {
  address: Address
  version: number
}

export interface AccountState {
  firstKeysHash: Hex
  keysHash: Hex
  nonce: bigint
  /** Where the event of the keys in force is, and that of the last operation. See chain/marks.ts. */
  keysMark: bigint
  lastMark: bigint
}

/** Which account emitted an event, and where. */
export interface Located {
  account: Address
  transactionHash: Hash
  blockNumber: bigint
  logIndex: number
}

export interface Proof {
  firstKeysHash: Hex
  keysHash: Hex
  keysMark: bigint
  previousMark: bigint
  signedHash: Hex
  ecdsaSignature: Hex
  pqSignature: Hex
}

/** A transfer's `message` is bytes here, since the chain does not demand UTF-8. */
type RecordedAction =
  | { kind: 'transfer'; receiver: Address; amount: bigint; message: Hex }
  | { kind: 'batch'; deadline: bigint; calls: readonly Call[] }
  | { kind: 'keyChange'; deadline: bigint; keys: Keys; nextSignatures: Signatures }

/** An operation as its event records it, without where it was found. */
export type Recorded = {
  account: Address
  nonce: bigint
  proof: Omit<Proof, 'keysMark' | 'previousMark'>
} & RecordedAction

export type CreatedEvent = Located & { kind: 'created'; keys: Keys; balance: bigint }
export type OperationEvent = Located & { nonce: bigint; proof: Proof } & RecordedAction
export type AccountEvent = CreatedEvent | OperationEvent
