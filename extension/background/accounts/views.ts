import type { Address, Hex } from 'viem'
import type { ContractStatus } from '../../core/chain/shared-contracts.ts'
import type { Token } from '../../core/chain/tokens.ts'
import type { KeyChoice } from '../../core/protocol/choice.ts'
import type { OutsideOwner } from '../../core/protocol/outside-owner.ts'
import type { KeyPath } from '../../core/protocol/paths.ts'

export type { PortableKey as ExportedKey } from '../../core/protocol/portable-keys.ts'
export type { Token }

export interface WalletState {
  status: 'empty' | 'locked' | 'unlocked' | 'damaged'
  /** Null until the user has chosen one. No node is contacted before that. */
  network: Network | null
  networks: Network[]
  /** Empty unless unlocked. */
  accounts: AccountView[]
  selectedId: string | null
  autoLockMinutes: number
  /** Whether the phrase that new accounts come from has a passphrase. */
  hasPassphrase: boolean
}

/** What the wallet may ask a node beyond what payments need. */
export interface Lookups {
  prices: boolean
  /** Whether addresses are shown with their ENS names. */
  names: boolean
  /** Whether Ethereum's node may be asked about names although that network is not in use. */
  ensNode: boolean
  /** The same for Sepolia, which holds the names of test networks. */
  ensTestNode?: boolean
}

/** An ENS name, and the hosts besides the node that the user has agreed to ask about it. */
export interface NamedPayee {
  name: string
  hosts: string[]
}

/** `name` is in its normal form. */
export type NameLookup = { name: string } &
  /** `borrowedFrom` names the network whose address it is, if the name has none for this one. */
  (
    | { kind: 'found'; address: Address; borrowedFrom: string | null }
    /** ENS is on a network that is not in use. A switch of `Lookups` agrees to ask its node. */
    | { kind: 'needs-node'; network: string; host: string }
    | { kind: 'needs-hosts'; hosts: string[] }
  )

/** All that the home screen needs for its first frame. */
export interface Glance {
  state: WalletState
  overview: Overview | null
}

/** One network per chain id. `rpcUrl` may hold credentials: show it only where the user edits it. */
export interface Network {
  chainId: number
  name: string
  rpcUrl: string
  /** The symbol of the chain's own coin, such as ETH or xDAI. It always has 18 decimals. */
  coin: string
  /** Whether the wallet ships this network. Removing it then only resets its node. */
  preset: boolean
}

export interface AccountView {
  id: string
  name: string
  /** Null until the backup file or the account card has been saved, if the phrase alone cannot restore the account. */
  address: Address | null
  /** Of the contracts. */
  version: number
  /** The first keys. What rules on the current network is in the overview. */
  firstChoice: KeyChoice
  /** Set if it is restored by its phrase together with its account card. While that is `needed`, it may show no address. */
  card?: 'needed' | 'saved'
  /** Whether one of the wallet's phrases restores the account with all of its keys. */
  fromPhrase: boolean
  /** Which of the wallet's phrases gives its first keys, counted from 1. */
  phrase: { number: number; hasPassphrase: boolean } | null
  hidden: boolean
  /** Whether it has a key that neither a phrase nor a saved backup file holds. */
  needsBackup: boolean
}

/** Something that the user should know. `text` is a whole sentence; `code` says which remedy to offer. */
export interface Notice {
  code:
    | 'backup' // save the backup file
    | 'fee' // the fee address lacks gas: refill, pick another payer, or export
    | 'contracts' // set up this network
    | 'contracts-impossible'
    | 'old-keys' // earlier keys still rule on this network
    | 'unknown-keys' // the wallet does not hold the keys in force
    | 'card' // save the account card
    | 'recovery' // a recovery is under way, or is needed on this network
    | 'balance'
    | 'will-fail'
    | 'too-large' // more than one transaction can hold
    | 'throttled' // a rollup may hold it back
    | 'unsimulated'
    | 'queued' // waits for an earlier operation
    | 'first-send' // some exchanges do not credit ETH sent by a contract
    | 'lookalike'
    | 'burn'
    | 'contract-payee' // a token or an NFT goes to a contract
    | 'arrives-less' // the token keeps a part, or may
    | 'decimals' // the stored ones are not the contract's: update the token
    | 'high-fee' // the repayment is above the network's ceiling, and needs a confirmation of its own
    | 'stays' // what a move never carries
    | 'repeat' // equals a payment that is open or recent
    | 'unsealed' // the row is not as it was confirmed, or version 1 stored it
    | 'other'
  text: string
  /** For `lookalike`: the recipient, and the known address that it resembles. */
  addresses?: [Address, Address]
  /** For `decimals`. */
  token?: Address
  /** For `contracts`: whose verifier is missing, if the account itself has all that it needs. */
  algorithm?: string
  /** For `fee`: the address that lacks gas. */
  payer?: Address
}

/** An account on the current network. */
export interface Overview {
  /** When the figures were read. */
  updatedAt: number
  /** Whether the account contract exists. It can receive before it does; the first operation creates it. */
  created: boolean
  nonce: bigint
  contracts: ContractStatus
  /** The keys in force, or null if the wallet does not hold them. */
  choice: KeyChoice | null
  feeAddress: Address
  balance: bigint
  feeBalance: bigint
  /** Whether the fee address holds far more than gas needs. */
  hasSurplus?: boolean
  /** A balance is null if the token does not answer. */
  tokens: { token: Token; balance: bigint | null; feeBalance: bigint | null }[]
  /** Tokens on the account's other fee addresses. This and the next two are absent from what version 1 stored. */
  leftBehind?: { address: Address; tokens: { token: Token; balance: bigint }[] }[]
  newerKeys?: NewerKeys
  /** Whether the phrase restores the account with the keys that rule it on this network. */
  fromPhrase?: boolean
  /** Where the owner in force is, unless that is the vault. */
  owner?: OutsideOwner['kind']
  /** For a version 2 account. */
  recovery?: RecoveryView
  /** Whether this is a local development chain that hands out test ETH. */
  faucet: boolean
  notices: Notice[]
}

interface Price {
  gas: bigint
  fee: bigint
}

/** What a plain payment of an account in use costs. In version 2 that is a Full one, and the other two are given too. */
export interface TransferCost extends Price {
  first?: Price
  /** `isOff`: such an account starts with Express off. */
  express?: Price & { isOff: boolean }
}

export type { OutsideOwner }

export interface PendingRecovery {
  /** When it can be finished, by the chain's clock. */
  readyAt: number
  /** As of the latest block. */
  secondsLeft: number
  /** Whether this wallet started it. */
  isOwn: boolean
}

/** An account's recovery on one network. */
export interface RecoveryView {
  /** In seconds. Null if no sheet can recover it here. */
  delay: number | null
  /** Whether the sheet that counts here is the one that the address commits to. */
  isInAddress: boolean
  /** Whether the address commits to any sheet. That one counts on every network where it was not replaced. */
  addressHasTerms: boolean
  pending: PendingRecovery | null
  /** Whether another wallet has started a recovery with the sheet that counts here, on any network. */
  wasUsed: boolean
  /** Whether this wallet has signed a start that is not on the chain yet. The `startRecovery` intent sends it. */
  hasUnsentStart: boolean
}

export interface RecoveryAlert extends PendingRecovery {
  accountId: string
  chainId: number
}

export interface RecoveryAlerts {
  alerts: RecoveryAlert[]
  /** The chain ids of networks in use that did not answer at the last look. */
  unreachable: number[]
}

/** A recovery sheet as it was typed. Nothing may store it. */
export interface SheetText {
  phrase: string
  code: string
}

export interface SheetView {
  code: string
  /** Whether the address commits to it, so that it holds on every network. */
  isInAddress: boolean
}

/** What a sheet can do on one network. */
export interface SheetFindings {
  address: Address
  balance: bigint
  /** In seconds. Null if the sheet does not count here. */
  delay: number | null
  isPending: boolean
}

/** An account whose address commits to a recovery sheet, and perhaps to an outside owner. */
export interface NewGuardedAccount {
  name: string
  algorithm: string
  owner?: OutsideOwner
  delayDays: number
}

/** The device keys of a version 2 account on one network. */
export interface DevicesView {
  /** Whether this wallet signs every operation of the account with ML-DSA, on every network. */
  alwaysFull: boolean
  /** Whether the account itself refuses device keys on this network. */
  closed: boolean
  devices: {
    /** From 0. People are shown one more. */
    slot: number
    /** Whether it is this browser's key. */
    own: boolean
    registeredAt: number
    /** How many of its 1,024 signatures the chain would still take. */
    left: number
  }[]
}

/** Keys that have taken the place of those in force here, on another network. */
export interface NewerKeys {
  hash: Hex
  choice: KeyChoice
  feeAddress: Address
  owner?: OutsideOwner['kind']
  origin: 'phrase' | 'here' | 'file'
  /** False if they may have been rotated away in their turn. */
  reusable: boolean
}

/** What a search for accounts came to. A count of 0 and an empty list are left out, except for `found`. */
export interface SearchResult {
  /** The accounts of the wallet's phrases that are in use on this network, known before or not. */
  found: number
  /** How many of them the wallet did not have. */
  added?: number
  /** Used addresses with no account, whose keys are now kept to move in from. */
  ordinary?: number
  /** Funded accounts that were not added, since a stranger may have chosen them. */
  doubtful?: { address: Address; version: number; choice: KeyChoice; balance: bigint }[]
}

/** An address that another wallet derives from a phrase, with what it holds of the coin and the added tokens. */
export interface PhraseAddress {
  path: KeyPath
  index: number
  address: Address
  balance: bigint
  tokens: Token[]
}

/** An ordinary address whose key the wallet holds. */
export interface FeeAddress {
  address: Address
  label: string
  balance: bigint
}

/** An ECDSA key as people bring it. */
export type PrivateKeySource =
  | { kind: 'privateKey'; text: string }
  | { kind: 'keystore'; file: Uint8Array; password: string }
  | { kind: 'phrase'; text: string; index: number; passphrase?: string; path?: KeyPath }

export interface Contact {
  address: Address
  name: string
}
