import { createMemo } from '../../../core/base/memo.ts'
import { createQueue } from '../../../core/base/queue.ts'
import { createBudget, pausesIn } from '../../../core/chain/budget.ts'
import type { Platform } from '../../accounts/context.ts'
import { ENS_NAMES } from '../../accounts/ens.ts'
import { createHeads } from '../../accounts/heads.ts'
import { OWNER_ASKS } from '../../accounts/owner-asks.ts'
import { PRICES_KEY } from '../../accounts/price-format.ts'
import { PRICES } from '../../accounts/prices.ts'
import { SIGNED_STARTS } from '../../accounts/recovery-start.ts'
import { NO_WATCH, RECOVERY_WATCH } from '../../accounts/recovery-watch.ts'
import { GUARDED_SETTINGS } from '../../accounts/settings.ts'
import type { BooksContext } from '../../books/context.ts'
import { createJournal, journalled } from '../../books/journal.ts'
import { PAYMENT_REQUESTS } from '../../books/request-store.ts'
import type { DappsContext } from '../../dapps/context.ts'
import { showWindow } from '../../dapps/desk.ts'
import { createDapps, type ApprovalWindow } from '../../dapps/state.ts'
import { salvageFirstCursor } from '../../history/formats.ts'
import { createOutboxStore } from '../../payments/outbox/store.ts'
import { createTracker } from '../../payments/outbox/tracker.ts'
import { ADMISSIONS, PREVIEWS } from '../../payments/plan/session-formats.ts'
import { CONTENTS_CODEC } from '../../vault/contents-format.ts'
import { createDeviceStore } from '../../vault/device-store.ts'
import { createGuard, sealedArea } from '../../vault/guard.ts'
import { guardedStore } from '../../vault/guarded-store.ts'
import { createStore } from '../../vault/storage.ts'
import { createVault } from '../../vault/vault.ts'

/** What every handler works on: all that the layers below need. */
export type Wallet = DappsContext & BooksContext

export type WalletPlatform = Platform & { window?: ApprovalWindow }

export function createWallet(platform: WalletPlatform, vault = createVault(platform, CONTENTS_CODEC)): Wallet {
  const guard = createGuard(vault)
  const dapps = createDapps(platform, guard)
  const journal = createJournal(platform.bulk, platform.now)
  const wallet: Wallet = {
    ...platform,
    node: { ...platform.node, budget: createBudget(pausesIn(platform.session)) },
    dapps,
    vault,
    guard,
    devices: createDeviceStore(platform.durable, guard),
    bulk: sealedArea(platform.bulk, guard, salvageFirstCursor),
    settings: guardedStore(platform.local, guard, GUARDED_SETTINGS),
    admissions: createStore(platform.session, ADMISSIONS, 'admissions', {}),
    previews: createStore(platform.session, PREVIEWS, 'previews', []),
    outbox: journalled(createOutboxStore(platform.local), journal),
    journal,
    paymentRequests: createStore(platform.local, PAYMENT_REQUESTS, 'paymentRequests', []),
    tracker: createTracker(() => wallet),
    heads: createHeads(platform.now),
    memo: createMemo(platform.now),
    ownerAsks: createStore(platform.session, OWNER_ASKS, 'ownerAsks', []),
    // If no window opens, the row offers it again.
    callOwner: () => void dapps.deciding(() => showWindow(wallet, true)).catch(() => {}),
    signedStarts: createStore(platform.session, SIGNED_STARTS, 'signedStarts', []),
    recoveryWatch: createStore(platform.local, RECOVERY_WATCH, 'recoveryWatch', NO_WATCH),
    prices: createStore(platform.session, PRICES, PRICES_KEY, { chains: {} }),
    ensNames: createStore(platform.session, ENS_NAMES, 'ensNames', []),
    confirming: createQueue(),
  }
  return wallet
}

/** Call it whenever a vault has been opened or made: what lies outside it is then put right, or taken in. */
export async function guardOutside({ vault, guard, settings, dapps }: Wallet): Promise<void> {
  guard.forget()
  await settings.restore()
  await dapps.sites.restore()
  const [kept, minutes] = [(await guard.copies())?.autoLockMinutes, await vault.autoLockMinutes()]
  if (typeof kept !== 'number') await guard.keep('autoLockMinutes', minutes)
  else if (kept !== minutes) await vault.setAutoLockMinutes(kept)
}
