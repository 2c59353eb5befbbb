import type { PublicClient } from 'viem'
import { createBudget, pausesIn } from '../chain/budget.ts'
import { connect, type NodeOptions } from '../chain/node.ts'
import { createQueue, type Queue } from '../protocol/queue.ts'
import type { Contents } from '../vault/contents.ts'
import { createVault, type StorageArea, type Vault } from '../vault/vault.ts'
import { notingOutcomes } from './dapps/sent.ts'
import { createDapps, type ApprovalWindow, type Dapps } from './dapps/state.ts'
import { createGuard, sealedArea, type Guard } from './guard.ts'
import { guardedStore, type GuardedStore } from './guarded-store.ts'
import { createHeads, type Heads } from './heads.ts'
import { salvageFirstCursor } from './history/store.ts'
import { createMemo, type Memo } from './memo.ts'
import type { MessageName } from './messages.ts'
import type { Admissions } from './outbox/seal.ts'
import { createOutboxStore, type OutboxStore } from './outbox/store.ts'
import { createTracker, type Tracker } from './outbox/tracker.ts'
import type { StoredPreview } from './preview/preview.ts'
import { GUARDED_SETTINGS, requireNetwork, type Settings } from './settings.ts'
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
  guard: Guard
  settings: GuardedStore<Settings>
  admissions: Store<Admissions>
  previews: Store<StoredPreview[]>
  outbox: OutboxStore
  tracker: Tracker
  heads: Heads
  memo: Memo
  confirming: Queue
  dapps: Dapps
}

export function createWallet(platform: Platform): Wallet {
  const vault = createVault<Contents>(platform)
  const guard = createGuard(vault)
  const dapps = createDapps(platform, guard)
  const wallet: Wallet = {
    ...platform,
    node: { ...platform.node, budget: createBudget(pausesIn(platform.session)) },
    dapps,
    vault,
    guard,
    bulk: sealedArea(platform.bulk, guard, salvageFirstCursor),
    settings: guardedStore(platform.local, guard, GUARDED_SETTINGS),
    admissions: createStore<Admissions>(platform.session, 'admissions', {}),
    previews: createStore<StoredPreview[]>(platform.session, 'previews', []),
    outbox: notingOutcomes(createOutboxStore(platform.local), dapps.sent),
    tracker: createTracker(() => wallet),
    heads: createHeads(platform.now),
    memo: createMemo(platform.now),
    confirming: createQueue(),
  }
  return wallet
}

/** Call it whenever a vault has been opened or made: what lies outside it is then put right, or taken in. */
export async function guardOutside({ vault, guard, settings, dapps }: Wallet): Promise<void> {
  guard.forget()
  await settings.restore()
  await dapps.sites.restore()
  const [kept, minutes] = [(await guard.copies())?.autoLockMinutes as number | undefined, await vault.autoLockMinutes()]
  if (kept === undefined) await guard.keep('autoLockMinutes', minutes)
  else if (kept !== minutes) await vault.setAutoLockMinutes(kept)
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
