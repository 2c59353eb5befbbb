import type { Address, Hex } from 'viem'
import type { Quantity } from '../../core/chain/movement.ts'
import type { KeyChoice } from '../../core/protocol/choice.ts'
import type { Notice, OutsideOwner, Token } from '../accounts/views.ts'
import type { Preview } from '../payments/views.ts'

/** A request that waits for the user. */
export interface RequestView {
  id: string
  kind: Review['kind']
  /** As the browser reports it. */
  origin: string
  /** The origin of the tab's page, if the request comes from a frame of another origin. */
  embedder: string | null
}

/** A contract as an asset. `token` is what it says of itself; if it says nothing, amounts are in its smallest unit. */
export interface Asset {
  contract: Address
  token: Token | null
}

/** What someone else may take from the account from then on, without asking again. */
export interface SpendingRight extends Asset {
  spender: Address
  /** `all` is every token of a collection. */
  limit: { amount: bigint } | { tokenId: bigint } | 'unlimited' | 'all'
  /** In seconds since 1970; null if it lasts until it is revoked. */
  until: bigint | null
}

/** Signed: negative if it leaves the account. `asset` is null for the network's coin. */
export type BalanceChange = Omit<Quantity, 'contract'> & { asset: Asset | null }

/** One value of typed data or of a call's arguments. Every text in it comes from the site. */
export type Field = { name: string; value: string } | { name: string; fields: Field[] }

export interface CallView {
  to: Address
  value: bigint
  data: Hex
  /** What the data asks for, in words. */
  title: string
  fields: Field[]
  /** Set if it has a Safe execute a transaction. */
  safe?: SafeView
}

/** What a Safe is to do with its own funds. */
export interface SafeView {
  address: Address
  /** How many owners must sign. Null if that is not known. */
  threshold: bigint | null
  /** This and `hash` are known where the transaction is signed, and not where it is executed. */
  nonce: bigint | null
  hash?: Hex
  calls: CallView[]
  rights: SpendingRight[]
  /** Null if it was not simulated, or fails. */
  changes: BalanceChange[] | null
  /** What puts the whole Safe at stake, in sentences. */
  dangers: string[]
  doubts: string[]
}

/** EIP-4361. The rest of it is in the message's text. */
export interface SignIn {
  domain: string
}

export interface NetworkName {
  chainId: number
  name: string
}

/** Which account signs where. `choice` is null if the keys in force are not known. */
export interface Signer {
  accountId: string
  name: string
  address: Address
  network: NetworkName
  /** That network's own coin. */
  coin: string
  choice: KeyChoice | null
  /** Where the owner is, unless that is the vault. */
  owner?: OutsideOwner['kind']
}

export type Details =
  /** `accountIds` are the ones to tick at first. */
  | { kind: 'connect'; accountIds: string[] }
  | { kind: 'switchChain'; from: NetworkName | null; to: NetworkName; host: string }
  | { kind: 'addChain'; network: NetworkName; coin: string; rpcUrl: string }
  | { kind: 'watchAsset'; network: NetworkName; token: Token }
  /** `text` is null if the bytes are not UTF-8. */
  | { kind: 'message'; signer: Signer; bytes: Hex; text: string | null; signIn: SignIn | null }
  | {
      kind: 'typedData'
      signer: Signer
      primaryType: string
      domain: Field[]
      message: Field[]
      safe?: SafeView
      rights: SpendingRight[]
    }
  | {
      kind: 'calls'
      signer: Signer
      calls: CallView[]
      rights: SpendingRight[]
      /** Null if the node cannot simulate, or a call fails. */
      changes: BalanceChange[] | null
      preview: Preview
    }

/** All that the user decides on. With a blocker, it can only be rejected. */
export type Review = Details & { warnings: Notice[]; blocker: Notice | null }

/** What a blocked review may be waiting for. It takes far fewer requests to read than the review does. */
export interface Circumstances {
  /** The balances, keys, contracts and open payments that concern the request, as text to compare. */
  own: string
  /** Anything else on the chain can change only with this. Null if the request does not depend on a chain. */
  block: bigint | null
}

export interface SiteView {
  origin: string
  /** `version` is that of the account's contracts, and is left out for version 1. */
  accounts: { id: string; address: Address; version?: number }[]
  connectedAt: number
}
