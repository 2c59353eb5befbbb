import type { Address, Hex } from 'viem'
import type { Asset, FoundAsset } from '../../core/chain/history/assets.ts'
import type { FeeChoice } from '../../core/chain/fee-speeds.ts'
import type { KeyChoice, Protection } from '../../core/protocol/choice.ts'
import type { RecoveryTerms } from '../../core/protocol/keys.ts'
import type { AccountHoldings } from '../accounts/portfolio.ts'
import type { SecurityFacts } from '../accounts/security-views.ts'
import type {
  Contact,
  DevicesView,
  ExportedKey,
  FeeAddress,
  Lookups,
  NamedPayee,
  NameLookup,
  Network,
  NewGuardedAccount,
  OutsideOwner,
  Overview,
  PhraseAddress,
  PrivateKeySource,
  RecoveryAlerts,
  SearchResult,
  SheetFindings,
  SheetText,
  SheetView,
  Token,
  TransferCost,
  WalletState,
} from '../accounts/views.ts'
import type { WatchedView } from '../accounts/watched.ts'
import type { Books, PaymentRequests, Period } from '../books/views.ts'
import type { Circumstances, RequestView, Review, SiteView } from '../dapps/views.ts'
import type { Allowance, Feed, Finds, HistoryFilter, HistoryPage } from '../history/views.ts'
import type { EntryView, Intent, Preview } from '../payments/views.ts'
import type { OwnerAskView } from './views.ts'

type Account = { accountId: string }
type Named = { name: string; choice: KeyChoice; version?: number }

/** Everything that the extension's own pages can ask of the background. Web pages can send none of these. */
export interface Messages {
  /** Quick: it asks no node. */
  'wallet.state'(): WalletState
  /** A new 24-word phrase. Nothing is stored before `wallet.create`. */
  'wallet.newPhrase'(): string
  /** Makes the vault and a first account, and unlocks. To restore, set `restored` and follow it with `accounts.discover`. */
  'wallet.create'(params: {
    password: string
    phrase: string
    choice: KeyChoice
    passphrase?: string
    restored?: boolean
    /** Of the contracts, by default 1. */
    version?: number
  }): void
  'wallet.unlock'(params: { password: string }): void
  'wallet.lock'(): void
  /** The user did something: moves the auto-lock deadline. No other message does. */
  'wallet.touch'(): void
  'wallet.changePassword'(params: { password: string; next: string }): void
  'wallet.setAutoLock'(params: { minutes: number }): void
  'wallet.phrases'(params: { password: string }): string[]
  /** The BIP-39 passphrase of each phrase, in the same order. Empty where there is none. */
  'wallet.passphrases'(params: { password: string }): string[]
  /** The stored vault as it is, encrypted, even if damaged. */
  'wallet.rawCopy'(): string
  /** Puts a damaged vault, or one whose password is lost, aside without deleting it. The wallet is then empty. */
  'wallet.setAside'(): void
  /** The raw copies of the vaults that were set aside, oldest first. `backup.restore` takes each as a file. */
  'wallet.copiesSetAside'(): string[]

  /** The backup file, encrypted with the wallet's password. Pass `receipt` to `backup.saved` once it is on disk. */
  'backup.export'(params: { password: string }): { file: string; receipt: string }
  'backup.saved'(params: { receipt: string }): void
  /** Into an empty wallet, which takes the file's password, or merged into an unlocked one. */
  'backup.restore'(params: { file: Uint8Array; password: string }): { accounts: number }

  /** The next account of the phrase, or with `link` an account whose owner is an existing key. Selects it. */
  'accounts.create'(params: Named & { link?: PrivateKeySource }): Account
  /** Takes whatever `accounts.privateKey` gives. `protection` is not read if the key names its own. */
  'accounts.importTlv'(params: { name: string; key: string | Uint8Array; protection: Protection }): Account
  /** Adds a further phrase with its first account. Follow it with `accounts.discover`. */
  'accounts.importPhrase'(params: Named & { phrase: string; passphrase?: string }): Account
  /** Finds the used accounts of every phrase on the current network. Reports progress. */
  'accounts.discover'(): SearchResult
  /** Finds the account of a phrase that has this address, even if it was never used. */
  'accounts.addByAddress'(params: { address: Address }): Account
  'accounts.rename'(params: Account & { name: string }): void
  /** Takes an account off the list, or puts it back. No key is dropped. */
  'accounts.hide'(params: Account & { hidden: boolean }): void
  'accounts.select'(params: Account): void
  /** Quick: the overview as last read, if any. */
  'accounts.lastOverview'(params: Account): Overview | null
  /** Asks the node. If that fails, keep showing the last overview with its age. */
  'accounts.overview'(params: Account): Overview
  /** The keys in force on the current network. */
  'accounts.publicKey'(params: Account): ExportedKey
  'accounts.privateKey'(params: Account & { password: string }): ExportedKey & { ownerKey: Hex }
  /** What a transfer costs on the current network, by `choiceId`. */
  'accounts.transferCosts'(params?: { version: number }): Record<string, TransferCost>
  /** Gives the fee address test ETH. */
  'accounts.faucet'(params: Account): void

  /** Quick: the networks on which the user has opened an account, the chosen one first. */
  'portfolio.networks'(): Network[]
  /** What every listed account holds on one of those networks. */
  'portfolio.read'(params: { chainId: number }): AccountHoldings[]

  /** Quick: the newest stored rows of the history, without spam. */
  'feed.stored'(params: Account): Feed
  /** The same, after reading the chain if the last overview shows a change. */
  'feed.follow'(params: Account): Feed

  /** Which keys and which sheet rule the account. It asks every network in use, and fails if the current one does. */
  'security.facts'(params: Account): SecurityFacts

  /** The accounts that are watched with no key. The `history` messages take such an address as `accountId`. */
  'watched.list'(): Contact[]
  /** Asks the node, and refuses an address that can be no Twofold account. */
  'watched.add'(params: Contact): void
  'watched.rename'(params: Contact): void
  'watched.remove'(params: { address: Address }): void
  /** On the current network. */
  'watched.read'(params: { address: Address }): WatchedView

  /** Of a version 2 account, on the current network. The `devices` intent changes them. */
  'devices.list'(params: Account): DevicesView
  /** Holds on every network. On each, the account's next operation also revokes all of its devices. */
  'devices.setAlwaysFull'(params: Account & { alwaysFull: boolean }): void

  /** What waits for a passkey or a hardware wallet, oldest first. The approval window shows it. */
  'owner.queue'(): OwnerAskView[]
  /** Brings that window up. */
  'owner.show'(): void
  /** A test signature, which a new owner must give before an account is made for it. It is not in the queue. */
  'owner.trial'(params: { owner: OutsideOwner }): OwnerAskView
  /** Checks the signature, and goes on with what waited for it. `found` is the same owner, with where it was found. */
  'owner.answer'(params: { id: string; signature: Hex; found?: OutsideOwner }): void
  'owner.decline'(params: { id: string }): void

  /** The sheet of an account that is still to be made. `phrase` is from `wallet.newPhrase`. Nothing is stored. */
  'recovery.sheetForNew'(params: { account: NewGuardedAccount; phrase: string }): SheetView
  /** Makes that account, if its sheet has been typed back. It shows no address until its card is saved. */
  'recovery.createAccount'(params: { account: NewGuardedAccount; sheet: SheetText }): Account
  /** A new sheet for an existing account. Nothing is stored. */
  'recovery.sheet'(params: Account & { phrase: string }): SheetView
  /** The terms for the `recoveryTerms` intent, if that sheet has been typed back. */
  'recovery.typedBack'(params: Account & { sheet: SheetText; delayDays: number }): RecoveryTerms
  /** The account card, as the text of a file. Follow it with `recovery.cardSaved`. */
  'recovery.card'(params: Account): string
  'recovery.cardSaved'(params: Account): void
  'recovery.addByCard'(params: { file: string | Uint8Array }): Account
  /** On the current network. It signs and stores nothing. */
  'recovery.inspect'(params: { sheet: SheetText }): SheetFindings
  /** Adds and selects the sheet's account, and signs a start for the current network. `startRecovery` then sends it. */
  'recovery.signStart'(params: { sheet: SheetText }): Account
  /** The recoveries under way on all networks in use. Quick, unless it asks their nodes `afresh`. */
  'recovery.alerts'(params: { afresh?: boolean }): RecoveryAlerts

  /** Every ordinary address that the wallet can pay from: present and earlier fee addresses, and move-in sources. */
  'addresses.list'(): FeeAddress[]
  /** Keeps the key of an ordinary address to move in from. */
  'addresses.import'(params: { source: PrivateKeySource }): { address: Address }
  /** Five addresses from the index `from` on, for each path that other wallets use. Nothing is stored. */
  'addresses.ofPhrase'(params: { text: string; passphrase?: string; from: number }): PhraseAddress[]
  /** Its ETH, and its balances of the added tokens and of the main ones that it holds. */
  'addresses.holdings'(params: { address: Address }): { balance: bigint; tokens: { token: Token; balance: bigint }[] }
  /** All that any address holds, as far as its logs tell. Unless `complete`, it may hold more. */
  'addresses.assets'(params: { address: Address }): { balance: bigint; assets: FoundAsset[]; complete: boolean }
  /** An NFT that the logs did not name. It is refused unless the address holds it. */
  'addresses.nft'(params: { address: Address; contract: Address; tokenId: bigint }): FoundAsset
  /** What each holder has of the coin and of these assets, all at one block. Null where a contract does not answer. */
  'addresses.amounts'(params: {
    holders: Address[]
    assets: Asset[]
  }): { balance: bigint; amounts: (bigint | null)[] }[]

  /**
   * Adds or edits a network. Asks the node for its chain id, and refuses one that differs from `chainId`.
   * Without `coin` the network keeps the one that it has; an empty one means the chain's usual coin.
   * With `keepExisting`, a chain that the wallet has already is refused with a `NetworkExistsError`.
   */
  'networks.save'(params: {
    name: string
    rpcUrl: string
    chainId: number | null
    coin?: string
    keepExisting?: boolean
  }): Network
  'networks.select'(params: { chainId: number }): void
  'networks.remove'(params: { chainId: number }): void

  'lookups.get'(): Lookups
  'lookups.set'(params: Partial<Lookups>): void
  /** Stores the prices of a network in use, unless they are fresh or turned off. Reading an overview does so too. */
  'prices.refresh'(params: { chainId: number }): void
  /** The address that a name gives for the current network, or what the user must agree to first. */
  'ens.lookUp'(params: NamedPayee): NameLookup
  /** The primary names of up to 20 addresses, by address in lower case. Leave out the senders of spam. */
  'ens.names'(params: { chainId: number; addresses: Address[] }): Record<string, string>

  /** Signs nothing. `payer` defaults to the fee address; `export` signs without submitting. */
  'outbox.preview'(params: Account & { intent: Intent; payer?: Address | 'export'; speed?: FeeChoice }): Preview
  /**
   * Records the request and returns at once; follow it with `outbox.list`. Confirming twice pays once. A preview
   * with a `high-fee` warning needs `acceptHighFee`.
   */
  'outbox.confirm'(params: { previewId: string; acceptHighFee?: boolean }): { entryIds: string[] }
  /** Recent rows on the current network, newest first. Quick; it also has the background look at the chain. */
  'outbox.list'(params: Account): EntryView[]
  /** Removes a row that is not signed, or that is settled. */
  'outbox.discard'(params: { entryId: string }): void
  /** The signature (TLV if hybrid) and the file that anyone can submit; null unless it is a signed operation. `cancellation` is the file that cancels it, once that is signed. */
  'outbox.signed'(params: { entryId: string }): { signature: Hex; file: string; cancellation: string | null } | null

  'tokens.lookUp'(params: { address: Address }): Token
  'tokens.add'(params: { address: Address }): Token
  'tokens.remove'(params: { address: Address }): void
  /** Reads more of the history, then asks each contract that it names. Repeat until `progress` is 1 or a `problem`. */
  'tokens.find'(params: Account): Finds
  'tokens.allowances'(params: Account): { allowances: Allowance[]; complete: boolean; problem: string | null }

  /** Quick: what is stored. */
  'history.page'(params: Account & { before?: string; filter?: HistoryFilter }): HistoryPage
  /**
   * Reads more of the chain for a few seconds, then gives the first page. Repeat until `complete` or `problem`. With
   * `deposits` it also looks for the transactions that paid the account before its creation.
   */
  'history.sync'(params: Account & { filter?: HistoryFilter; again?: boolean; deposits?: boolean }): HistoryPage
  'history.csv'(params: Account): string

  /** Of all accounts and their fee addresses, on every network in use. It may take minutes, and reports progress. */
  'books.export'(params: Period): Books

  /** A request for the coin or an added token, on the current network. Only payments in later blocks count for it. */
  'requests.create'(params: Account & { token: Address | null; amount: bigint; label?: string }): { id: string }
  /** On the current network. Quick, unless it is to `sync` the history first. */
  'requests.list'(params: Account & { sync?: boolean }): PaymentRequests
  'requests.remove'(params: { id: string }): void

  'contacts.list'(): Contact[]
  'contacts.save'(params: Contact): void
  'contacts.remove'(params: { address: Address }): void
  /** Recipients to suggest: contacts, the wallet's accounts, and addresses that it has paid. Never a mere sender. */
  'contacts.suggestions'(params: Account): Contact[]

  /** The sites' requests that wait for the user, oldest first. */
  'dapps.queue'(): RequestView[]
  /** Signs nothing. `payer` defaults to the fee address. */
  'dapps.review'(params: { id: string; payer?: Address; speed?: FeeChoice }): Review
  'dapps.circumstances'(params: { id: string; payer?: Address }): Circumstances
  /** Connecting takes `accountIds`; calls take the id of their latest preview. */
  'dapps.approve'(params: { id: string; accountIds?: string[]; previewId?: string; acceptHighFee?: boolean }): void
  'dapps.reject'(params: { ids: string[] }): void
  /** Closes the approval window, unless a request waits. */
  'dapps.closeWindow'(): void
  'dapps.sites'(): SiteView[]
  'dapps.disconnect'(params: { origin: string }): void

  /** Whether 32 pasted bytes are one of the wallet's private keys, which must not be sent to a node as a hash. */
  'verifier.isOwnKey'(params: { value: Hex }): boolean
}

export type MessageName = keyof Messages
export type Result<Name extends MessageName> = ReturnType<Messages[Name]>

/** The background's side of the table. */
export type Handlers<Names extends MessageName = MessageName> = {
  [Name in Names]: (...params: Parameters<Messages[Name]>) => Promise<Result<Name>>
}

/** The handlers of the messages whose names start with `<Group>.` */
export type HandlersOf<Group extends string> = Handlers<Extract<MessageName, `${Group}.${string}`>>

// On the wire, `params` and `result` are `toJson` text.
export type Request = { message: MessageName; params: string }
export type Response = { result: string } | { error: { name: string; message: string } }

/** What the background tells open pages while a long message runs. */
export type Progress = { progress: { message: string; fraction: number } }
