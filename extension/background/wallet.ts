import type { PublicClient } from 'viem'
import { createBudget, pausesIn } from '../chain/budget.ts'
import { connect, type NodeOptions } from '../chain/node.ts'
import { createQueue, type Queue } from '../protocol/queue.ts'
import type { Contents } from '../vault/contents.ts'
import { createVault, type StorageArea, type Vault } from '../vault/vault.ts'
import { notingOutcomes } from './dapps/sent.ts'
import { createDapps, type ApprovalWindow, type Dapps } from './dapps/state.ts'
import { createHeads, type Heads } from './heads.ts'
import { createMemo, type Memo } from './memo.ts'
import type { MessageName } from './messages.ts'
import { createOutboxStore, type OutboxStore } from './outbox/store.ts'
import { createTracker, type Tracker } from './outbox/tracker.ts'
import type { StoredPreview } from './preview/preview.ts'
import { NO_SETTINGS, requireNetwork, type Settings } from './settings.ts'
import { createStore, type Store } from './store.ts'
import type { Network } from './views/wallet.ts'

/** All that the wallet needs from the browser, so that tests can run it in Node. */
export interface Platform {
  local: StorageArea
  session: StorageArea
  /** For what is large and can be rebuilt, so that it cannot crowd the vault and the outbox out of `local`. */
  bulk: StorageArea
  now(): number
  progress(message: MessageName, fraction: number): void
  /** Whether the background should be woken now and then, because a payment is still open. */
  keepWaking(wanted: boolean): void
  node?: NodeOptions
  window?: ApprovalWindow
}

/** What every handler works on. The worker may die at any time, so nothing that matters lives only in here. */
export interface Wallet extends Platform {
  vault: Vault<Contents>
  settings: Store<Settings>
  previews: Store<StoredPreview[]>
  outbox: OutboxStore
  tracker: Tracker
  heads: Heads
  memo: Memo
  confirming: Queue
  dapps: Dapps
}

export function createWallet(platform: Platform): Wallet {
  const dapps = createDapps(platform)
  const wallet: Wallet = {
    ...platform,
    node: { ...platform.node, budget: createBudget(pausesIn(platform.session)) },
    dapps,
    vault: createVault<Contents>(platform),
    settings: createStore(platform.local, 'settings', NO_SETTINGS),
    previews: createStore<StoredPreview[]>(platform.session, 'previews', []),
    outbox: notingOutcomes(createOutboxStore(platform.local), dapps.sent),
    tracker: createTracker(() => wallet),
    heads: createHeads(platform.now),
    memo: createMemo(platform.now),
    confirming: createQueue(),
  }
  return wallet
}

export interface Connection {
  network: Network
  client: PublicClient
}

/** The node of a network, by default of the one that the user chose. */
export async function connection(wallet: Wallet, chainId?: number): Promise<Connection> {
  const network = requireNetwork(await wallet.settings.get(), chainId)
  return { network, client: connect(network.rpcUrl, wallet.node) }
}
