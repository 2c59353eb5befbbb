import type { PublicClient } from 'viem'
import type { Memo } from '../../core/base/memo.ts'
import { connect, type NodeOptions } from '../../core/chain/node.ts'
import type { Contents } from '../vault/contents.ts'
import type { DeviceStore, DurableArea } from '../vault/device-store.ts'
import type { Guard } from '../vault/guard.ts'
import type { GuardedStore } from '../vault/guarded-store.ts'
import type { Store } from '../vault/storage.ts'
import type { StorageArea, Vault } from '../vault/vault.ts'
import type { KnownNames } from './ens.ts'
import type { Heads } from './heads.ts'
import type { OwnerAsk } from './owner-asks.ts'
import type { StoredPrices } from './price-format.ts'
import type { SignedStart } from './recovery-start.ts'
import type { RecoveryWatch } from './recovery-watch.ts'
import { requireNetwork, type Settings } from './settings.ts'
import type { Network } from './views.ts'

// Each layer of the background names what it works on, and adds to what the layer below needs. One object serves them
// all. The worker may die at any time, so nothing that matters lives only in that object.

/** What the wallet needs from the browser, so that tests can run it in Node. */
export interface Platform {
  local: StorageArea
  session: StorageArea
  /** For what is large and can be rebuilt, so that it cannot crowd the vault and the outbox out of `local`. */
  bulk: StorageArea
  /** For the device keys. */
  durable: DurableArea
  now(): number
  /** Tells the open pages how far the message of this name has come. */
  progress(message: string, fraction: number): void
  /** Whether the background should be woken now and then, because a payment is still open. */
  keepWaking(wanted: boolean): void
  /** Whether an alarm should have the wallet look for recoveries, and whether the toolbar's icon should call the user. */
  showRecoveries(state: { isWatching: boolean; needsUser: boolean }): void
  node?: NodeOptions
}

export interface AccountsContext extends Platform {
  vault: Vault<Contents>
  guard: Guard
  devices: DeviceStore
  settings: GuardedStore<Settings>
  heads: Heads
  memo: Memo
  ownerAsks: Store<OwnerAsk[]>
  /** Brings up the window in which a passkey or a hardware wallet is asked. */
  callOwner(): void
  signedStarts: Store<SignedStart[]>
  recoveryWatch: Store<RecoveryWatch>
  prices: Store<StoredPrices>
  ensNames: Store<KnownNames>
}

export interface Connection {
  network: Network
  client: PublicClient
}

/** The node of a network, by default of the one that the user chose. */
export async function connection(wallet: AccountsContext, chainId?: number): Promise<Connection> {
  const network = requireNetwork(await wallet.settings.get(), chainId)
  return { network, client: connect(network.rpcUrl, wallet.node) }
}
