import type { Address, Hash, Hex } from 'viem'
import type { Protection } from '../../protocol/choice.ts'
import type { Call } from '../../protocol/hashes.ts'
import type { Keys, RecoveryTerms } from '../../protocol/keys.ts'
import type { DeviceKey, RecordedRecovery, SignedTerms } from '../../protocol/records.ts'
import type { Signatures } from '../../protocol/signatures.ts'
import type { Arrival } from '../arrivals.ts'
import type { Recorded } from '../events.ts'
import type { Trouble } from '../node-errors.ts'
import type { Named, Transfer } from '../transfers.ts'
import type { Check } from './checks.ts'

export type { Recorded }

export type RecordedKeyChange = Extract<Recorded, { kind: 'keyChange' }>

/** What replaces an account's keys or, on the way to a recovery, its recovery keys. */
export type Change = RecordedKeyChange | Extract<Recorded, { kind: 'recoveryChange' }> | RecordedRecovery

/** A Full operation that put a device key into a slot. No signature covers `transactionHash`. */
export type Registration = Recorded & { transactionHash: Hash }

/** Every set of keys that an account has had, oldest first. */
export interface KeyHistory {
  account: Address
  /** Null if the start of the history could not be read, or if the chain has never seen them. */
  firstKeys: Keys | null
  /** What the address follows from, if a recovery replaced the first keys before they had signed anything. */
  unshown?: { keysHash: Hex; recovery: RecoveryTerms }
  changes: Change[]
  /** Of the device keys that signed the operations to be judged. */
  registrations?: Registration[]
  /** Why a part could not be read. */
  gap?: string
}

/** `other-verifier`: the keys name a verifier contract, but not the known one with this public key's expansion. */
export type ShownProtection = Protection | 'other-verifier'

export interface Judgement {
  verdict: 'valid' | 'invalid' | 'unknown'
  /** Always in the same order: eight, and `registration` too for an Express operation. */
  checks: Check[]
  /** The keys in force, and what they amount to. Null if they could not be read. */
  keys: Keys | null
  protection: ShownProtection | null
  /** Earlier stretches under a weaker protection. `untilNonce` is the key change that ended one. */
  weakerPeriods: { protection: ShownProtection; algorithm: string; fromNonce: bigint; untilNonce: bigint }[]
  /** What a reader should know, though it does not change the verdict. */
  warnings: string[]
  /** Set if a device key signed in the place of the post-quantum key of `keys`. */
  express?: DeviceKey & {
    /** Null if the signature is malformed. */
    leaf: number | null
    /** The operation in which `keys` signed for the device key. Null if none was found. */
    registration: { transactionHash: Hash; nonce: bigint; signedHash: Hex; signatures: Signatures } | null
  }
}

/** A token payment as it was signed. `claimed` is set if only the file vouches for `token`; `units` is what was signed. */
export type Requested = Transfer & { claimed?: { units: bigint } }

export type VerifiedOperation = Judgement & {
  account: Address
  nonce: bigint
  signedHash: Hex
  signatures: Signatures
  transfers: Transfer[]
  /** What came of each signed token transfer. Null for an evidence file, which holds no logs. */
  arrivals: Named<Arrival>[] | null
  /** For an evidence file only: the token payments that the calls ask for. */
  requested?: Requested[]
  /** Every operation of version 2 has them, and a deadline. */
  terms?: SignedTerms
  /** How much of the signed repayment left the account. An evidence file cannot tell. It is not among `transfers`. */
  repaid?: bigint
} & (
    | {
        kind: 'transfer'
        receiver: Address
        amount: bigint
        /** Null if the bytes are not UTF-8. */
        message: string | null
        messageBytes: Hex
        deadline?: bigint
      }
    | { kind: 'batch'; deadline: bigint; calls: readonly Call[] }
    | { kind: 'keyChange'; deadline: bigint; nextKeys: Keys; nextProtection: ShownProtection }
    | { kind: 'recoveryChange'; deadline: bigint; recovery: RecoveryTerms }
  )

export type Verdict = Judgement['verdict'] | 'not-twofold'

/** Why the verdict is what it is. Operations are listed only for `checked` and `offline`. */
export type Reason =
  'checked' | 'offline' | 'not-found' | 'pending' | 'reverted' | 'node-error' | 'no-operation' | 'look-alike'

export interface Verification {
  verdict: Verdict
  reason: Reason
  /** The answer in words. It names the network. */
  summary: string
  /** For `node-error`: what kind of fault it was. */
  trouble?: Trouble
  transactionHash: Hash
  /** Null if the node did not say. */
  chainId: number | null
  /** Null unless the transaction is in a block. `timestamp` is in seconds. */
  block: { number: bigint; timestamp: bigint; confirmations: bigint } | null
  operations: VerifiedOperation[]
  /** Contracts that emitted an event of an operation's shape, but are no Twofold accounts. */
  lookAlikes: Address[]
}

/** What a token said of itself when the file was saved. An NFT collection has no `decimals`. */
export interface TokenLabel {
  address: Address
  symbol: string
  decimals?: number
}

/** All that the signatures of one transaction's operations can be checked from. */
export interface Evidence {
  chainId: number
  transactionHash: Hash
  accounts: Omit<KeyHistory, 'gap'>[]
  operations: Recorded[]
  /** No signature covers these. */
  tokens?: TokenLabel[]
}
