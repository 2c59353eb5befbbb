import type { Address, Hash, Hex } from 'viem'
import type { FeeChoice, Speed } from '../../core/chain/fee-speeds.ts'
import type { Payment } from '../../core/chain/movement.ts'
import type { KeyChoice } from '../../core/protocol/choice.ts'
import type { RecoveryTerms } from '../../core/protocol/keys.ts'
import type { SlotChange } from '../../core/protocol/records.ts'
import type { NamedPayee, Notice, OutsideOwner } from '../accounts/views.ts'

export type { FeeChoice, Speed }
export type DeviceChange = Exclude<SlotChange, { kind: 'register' }>

/** What the user wants done. A null `token` means ETH. `ens` is the name that gave `to`, and must still give it. */
export type Intent =
  | { kind: 'send'; token: Address | null; to: Address; amount: bigint | 'max'; message: string; ens?: NamedPayee }
  | { kind: 'payMany'; token: Address | null; payees: { to: Address; amount: bigint; name?: string }[] }
  | { kind: 'sendNft'; contract: Address; tokenId: bigint; to: Address; amount: bigint; ens?: NamedPayee }
  | { kind: 'revoke'; contract: Address; spender: Address; scope: 'amount' | 'all' | 'permit2' }
  | { kind: 'calls'; calls: { to: Address; value: bigint; data: Hex; gas?: bigint }[] }
  /** From the account to its fee address, or to another address of the wallet. */
  | { kind: 'withdraw'; amount: bigint | 'max'; to?: Address }
  /** The set-up that the network lacks, then all on the fee address but a float for gas, into the account. */
  | { kind: 'addFunds' }
  /** From the fee address into the account. `max` leaves a reserve for gas. */
  | { kind: 'deposit'; amount: bigint | 'max' }
  /** From another address of the wallet to this account's fee address, or to a third one. */
  | { kind: 'refill'; from: Address; amount: bigint | 'max'; to?: Address }
  /**
   * The tokens, the NFTs, and the ETH if `eth`, of an ordinary address. Gas money goes to the fee address first. Of
   * what `amounts` does not name, all moves. With `setUp`, the contracts that the network lacks are deployed first.
   */
  | {
      kind: 'moveIn'
      from: Address
      tokens: Address[]
      eth: boolean
      amounts?: Partial<Record<Address | 'eth', bigint>>
      nfts?: { contract: Address; tokenId: bigint; amount: bigint }[]
      setUp?: boolean
    }
  /**
   * New keys bring a new fee address. `moveGas` then sends it the tokens and ETH of the old one. `reuse` is the
   * hash of `Overview.newerKeys`, to take those in place of new ones.
   */
  | {
      kind: 'rotate'
      choice: KeyChoice
      moveGas: boolean
      reuse?: Hex
      /** In version 2. Without it, a passkey or a hardware wallet stays the owner. */
      owner?: OutsideOwner | 'vault'
    }
  /** Sets, replaces or removes the recovery keys of a version 2 account. The terms are from `recovery.typedBack`. */
  | { kind: 'recoveryTerms'; terms: RecoveryTerms | null }
  /** Sends the start that `recovery.signStart` has signed. */
  | { kind: 'startRecovery' }
  | { kind: 'finishRecovery' }
  | { kind: 'stopRecovery' }
  /** Revokes a device key of a version 2 account. `close` revokes all, and refuses new ones until `open`. */
  | { kind: 'devices'; change: DeviceChange }
  /**
   * All that a version 1 account holds, to the version 2 account with the id `to`. `found` adds what only the history
   * names to the added tokens. `moveGas` is as for a rotation.
   */
  | { kind: 'move'; to: string; found: boolean; moveGas: boolean }
  /** An operation that another wallet exported. */
  | { kind: 'submit'; file: string | Uint8Array }
  /** Deploys what the account needs, and the verifier of `algorithm` if one is named. */
  | { kind: 'setUpNetwork'; algorithm?: string }
  | { kind: Exclude<EntryAction, 'discard'>; entryId: string }

/**
 * What can be done with a row. `retry` makes a new row in the place of one that ended unpaid. `catchUp` uses up the
 * nonces that a signed row waits for. `discard` is a message of its own; the others are intents.
 */
export type EntryAction = 'speedUp' | 'cancel' | 'resend' | 'retry' | 'catchUp' | 'discard'

/** One line of what happens. Every text in it may come from a stranger. */
export interface Summary {
  title: string
  from: Address
  /** What goes to whom. */
  payments: Payment[]
  /** The ENS name by which the user chose the payee. */
  ens?: string
  message?: string
  /** Further facts, such as a spender or the new keys. */
  details?: { label: string; value: string }[]
  /** What guards it; null for a plain transaction of an ordinary address. */
  choice: KeyChoice | null
  /** For an operation of version 2. */
  signing?: {
    /** Whether a device key signs in the place of the ML-DSA key. */
    express: boolean
    /** Where the owner is, unless that is the vault. */
    owner?: OutsideOwner['kind']
    /** Why it is Full, in whole sentences. */
    why?: string
    /** What the account pays towards the fee. It is part of the fee, and not a second cost. */
    repayment: bigint
    /** Set if it was read from a signed operation. Any device may have signed that, and `details` say who is repaid. */
    asSigned?: boolean
  }
}

/** How the money on the fee address is divided. All amounts are in wei. */
export interface Funding {
  /** Where to send funds. */
  address: Address
  held: bigint
  /** The tokens that lie there and can be moved. */
  tokens: Payment[]
  /** What stays for gas if the fees are as expected. */
  kept: bigint
  /** The float that a payment needs. */
  float: bigint
  /** The expected fee of the set-up. Null if the network needs none. */
  setUp: bigint | null
  /** What is missing for the fees and the float. Only what comes on top of it goes into the account. */
  missing: bigint
}

/** What the user chooses a fee by. Prices are in wei for each unit of gas. */
export interface FeeOffer {
  /** The expected fee at each speed. */
  expected: Record<Speed, bigint>
  /** The prices of this review. */
  maxPrice: bigint
  tip: bigint
  /** Null on a chain without EIP-1559. */
  baseFee: bigint | null
}

export interface Preview {
  id: string
  network: { chainId: number; name: string }
  /** One per transaction, in order. */
  steps: Summary[]
  /** Null when the operation is exported instead of submitted. */
  fee: {
    payer: Address
    /** Those who pay for later steps, as the old fee address does after a rotation. */
    otherPayers: Address[]
    gas: bigint
    /** Both include `l1` and `operator`. The fee is never above `maximum`, except that a rollup sets its L1 fee itself. */
    expected: bigint
    maximum: bigint
    l1: bigint
    operator: bigint
    type: 'eip1559' | 'legacy'
  } | null
  /** Set if a speed was named, and the wallet pays a fee. */
  offer?: FeeOffer
  /** What a later plain payment will cost, if this one registers the device for Express. */
  laterFee?: { gas: bigint; expected: bigint }
  /** For `addFunds`, unless the account should get no funds here. */
  funding?: Funding
  /** Whether another fee address may pay, or the operation may be exported. */
  anyoneMaySubmit: boolean
  warnings: Notice[]
  /** Why it cannot be confirmed. */
  blocker: Notice | null
}

export type EntryState =
  | 'queued' // confirmed, not signed yet
  | 'pending' // signed and sent, or its outcome is not known
  | 'executable' // signed and not executed, but anyone who has it can still get it executed
  | 'done'
  | 'declined' // executed, but a token did not make one of its payments, or any
  | 'cancelled'
  | 'replaced' // its nonce went to something else
  | 'expired'
  | 'failed' // a plain transaction that reverted
  | 'unsent' // never signed

/** A row of the outbox. */
export interface EntryView {
  id: string
  accountId: string
  chainId: number
  createdAt: number
  origin: string | null
  summary: Summary
  state: EntryState
  /** What happened, whether money moved, and what to do next. */
  status: string
  /** Whether it ended unpaid. It then stays until the user tries it again or dismisses it. */
  owed: boolean
  /** The positions in `summary.payments` of those that a token declined. */
  declined: number[]
  actions: EntryAction[]
  /** Whether it waits for a passkey or a hardware wallet. `owner.show` brings up the window that asks. */
  needsOwner?: boolean
  /** The transaction that settled it, else the latest one sent. */
  hash: Hash | null
  /** Every transaction sent for it, oldest first. */
  hashes: Hash[]
  /** The account's nonce for an operation, the sender's for a plain transaction. */
  nonce: bigint | null
  receipt: { blockNumber: bigint; gasUsed: bigint; gasPrice: bigint; fee: bigint } | null
}
