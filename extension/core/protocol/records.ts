import type { Address, Hash, Hex } from 'viem'
import type { Call } from './hashes.ts'
import type { Keys, OwnerKind, RecoveryTerms } from './keys.ts'
import type { Signatures } from './signatures.ts'

// What the wallet writes to an account and reads from it, in one form for every contract version.

export interface Transaction {
  to: Address
  data: Hex
}

/** What an operation does. A deadline is in seconds since 1970, by the chain's clock. Version 1 gives a transfer none. */
export type Action =
  | { kind: 'transfer'; receiver: Address; amount: bigint; message: string; deadline?: bigint }
  | { kind: 'batch'; calls: readonly Call[]; deadline: bigint }
  | { kind: 'keyChange'; next: Keys; deadline: bigint }
  /** Version 2 only. */
  | { kind: 'recoveryChange'; recovery: RecoveryTerms; deadline: bigint }

/** What an operation does to the account's device slots. `close` empties all, and refuses devices until `open`. */
export type SlotChange =
  | { kind: 'register'; slot: number; keyHash: Hex }
  | { kind: 'revoke'; slot: number }
  | { kind: 'close' }
  | { kind: 'open' }

/** What an operation of version 2 signs besides its nonce and its action. */
export interface SignedTerms {
  /** How often the account's keys have changed. */
  epoch: number
  /** The least gas that the receiver of a transfer must be given. */
  gas: bigint
  /** The ETH that the account pays to `payer` at the end, or to whoever submits if that is the zero address. */
  repayment: bigint
  payer: Address
  slotChange?: SlotChange
}

/** The LMS key that signs an Express operation in the place of ML-DSA, and where it is registered. */
export interface DeviceKey {
  slot: number
  publicKey: Hex
}

export interface Operation {
  chainId: number
  /** The contract version and the first keys give the account's address, and let a submitter create the account. */
  version: number
  firstKeys: Keys
  /** The keys in force. */
  keys: Keys
  nonce: bigint
  action: Action
  /** Every operation of version 2 has them. */
  terms?: SignedTerms
  /** Set if it is Express. */
  device?: DeviceKey
}

export interface SignedOperation extends Operation {
  signatures: Signatures
  /** By the new keys of a key change. */
  nextSignatures?: Signatures
}

export function mayBeExpress(action: Action): action is Extract<Action, { kind: 'transfer' | 'batch' }> {
  return action.kind === 'transfer' || action.kind === 'batch'
}

/** Whether it only uses up its nonce, so that whatever else was signed for it can never run. */
export function isCancellation({ action, terms }: { action: Action | RecordedAction; terms?: SignedTerms }): boolean {
  return action.kind === 'batch' && action.calls.length === 0 && !terms?.slotChange
}

/** An address does not tell which version of the contracts stands at it, so the two go together. */
export interface VersionedAccount {
  address: Address
  version: number
}

/** A device slot that is filled. */
export interface DeviceSlot {
  /** See `deviceCommitment`. */
  commitment: Hex
  /** Where the operation that registered it is. */
  mark: bigint
  /** The account refuses every leaf below this one. */
  nextLeaf: number
}

export interface AccountState {
  /** What the address follows from. In version 2 the hash covers the first recovery terms too: see `originOf`. */
  firstKeysHash: Hex
  keysHash: Hex
  nonce: bigint
  /** Where the event of the keys in force is, and that of the last operation. See chain/marks.ts. */
  keysMark: bigint
  lastMark: bigint
  /** The rest is version 2's. */
  epoch?: number
  /** By slot, and null where it is empty. */
  devices?: readonly (DeviceSlot | null)[]
  /** Whether it refuses devices. */
  closed?: boolean
  /** When a pending recovery can be finished; zero if there is none. */
  recoveryReadyAt?: bigint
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
  /** An Express operation names no root keys. This is then zero, and `keysMark` is where its key was registered. */
  keysHash: Hex
  keysMark: bigint
  previousMark: bigint
  signedHash: Hex
  ecdsaSignature: Hex
  pqSignature: Hex
}

/** A transfer's `message` is bytes here, since the chain does not demand UTF-8. */
type RecordedAction =
  | { kind: 'transfer'; receiver: Address; amount: bigint; message: Hex; deadline?: bigint }
  | { kind: 'batch'; deadline: bigint; calls: readonly Call[] }
  | { kind: 'keyChange'; deadline: bigint; keys: Keys; nextSignatures: Signatures }
  | { kind: 'recoveryChange'; deadline: bigint; recovery: RecoveryTerms }

/** What version 2 adds to the record of an operation. */
interface RecordedTerms {
  terms?: SignedTerms
  device?: DeviceKey & { ownerKind: OwnerKind }
}

/** An operation as its event records it, without where it was found. */
export type Recorded = {
  account: Address
  nonce: bigint
  proof: Omit<Proof, 'keysMark' | 'previousMark'>
} & RecordedAction &
  RecordedTerms

/** The start of a recovery: the recovery keys and the new `keys` sign these and the next `recovery` terms. */
export interface RecordedRecovery {
  kind: 'recovery'
  account: Address
  /** That of the keys which it replaces. */
  epoch: number
  /** It counts starts, and is no nonce. */
  counter: bigint
  deadline: bigint
  keys: Keys
  recovery: RecoveryTerms
  recoveryKeys: Keys
  signatures: Signatures
  nextSignatures: Signatures
}

/** Version 2 is created from the hash of its keys, and shows them in its first operation. */
export type CreatedEvent = Located & { kind: 'created'; balance: bigint } & (
    { keys: Keys } | { keys: null; keysHash: Hex; recovery: RecoveryTerms }
  )
/** What the start of a recovery logs after its new keys. */
export interface LoggedStart {
  signed: Omit<RecordedRecovery, 'account' | 'keys'>
  /**
   * The keys then in force, and where they were shown, or the account created if they never were. `recoveryMark` is
   * where the last change of the recovery terms is, or zero.
   */
  replaced: { keysHash: Hex; keysMark: bigint; recoveryMark: bigint }
}
/** The first keys of a version 2 account, or those that `start` would put in force. Only `eventsAmong` sets that. */
export type KeysShownEvent = Located & { kind: 'keysShown'; keys: Keys; start?: LoggedStart }
/** `voidsFrom` is the first nonce that a cancellation has passed over. Only `eventsAmong` sets it. */
export type OperationEvent = Located & { nonce: bigint; proof: Proof; voidsFrom?: bigint } & RecordedAction &
  RecordedTerms
export type AccountEvent = CreatedEvent | KeysShownEvent | OperationEvent

/** What an account logs beside an operation. It names no first keys, so it counts only if the account is known. */
export type AccountNote =
  { kind: 'voided'; nonce: bigint; first: bigint } | { kind: 'repaymentShort'; nonce: bigint; paid: bigint }

export const OPERATION_KINDS = ['transfer', 'batch', 'keyChange', 'recoveryChange'] as const

export function isOperation(event: AccountEvent | null): event is OperationEvent {
  return event !== null && 'proof' in event
}
