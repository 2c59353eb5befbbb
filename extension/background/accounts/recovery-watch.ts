import type { Address } from 'viem'
import * as z from 'zod/mini'
import { toJson } from '../../core/base/json.ts'
import { storedAddress } from '../../core/base/stored-shapes.ts'
import { accountState } from '../../core/chain/account.ts'
import { WrongChainError } from '../../core/chain/node-errors.ts'
import { probe, servedChain } from '../../core/chain/probe.ts'
import { recoveryState } from '../../core/chain/recovery.ts'
import { VERSION_2 } from '../../core/protocol/v2.ts'
import type { Format } from '../vault/format.ts'
import { withChanges } from './accounts.ts'
import { connection, type AccountsContext } from './context.ts'
import { pendingOf, pendingRecovery } from './recovery-status.ts'
import { findNetwork } from './settings.ts'
import type { Standing } from './standing.ts'
import type { RecoveryAlert, RecoveryAlerts } from './views.ts'

// A stolen sheet takes the funds unless its recovery is noticed within the delay. So the wallet looks on every network
// in use, also while it is locked. What it needs for that lies outside the vault, and each unlock writes it anew.

interface Watched {
  id: string
  address: Address
  /** By chain id, the counter of this wallet's own start. */
  started: Record<string, number>
}

export interface RecoveryWatch extends RecoveryAlerts {
  accounts: Watched[]
  /** The networks on which the user has opened an account. No other preset is ever contacted. */
  chainIds: number[]
}

export const NO_WATCH: RecoveryWatch = { accounts: [], chainIds: [], alerts: [], unreachable: [] }

export const RECOVERY_WATCH: Format<RecoveryWatch> = {
  what: 'the watch for recoveries',
  version: 2,
  schema: z.object({
    accounts: z.array(z.object({ id: z.string(), address: storedAddress, started: z.record(z.string(), z.int()) })),
    chainIds: z.array(z.int()),
    alerts: z.array(
      z.object({ accountId: z.string(), chainId: z.int(), readyAt: z.number(), secondsLeft: z.number(), isOwn: z.boolean() }),
    ),
    unreachable: z.array(z.int()),
  }),
  whenDamaged: 'rebuild',
}

/** Each account's answer takes more than a kilobyte of a probe. */
const ACCOUNTS_PER_PROBE = 8

/** Stores a change if it is one, and sets the alarm and the toolbar's icon by the result. */
async function change(wallet: AccountsContext, how: (watch: RecoveryWatch) => RecoveryWatch): Promise<RecoveryWatch> {
  const before = await wallet.recoveryWatch.get()
  const after = how(before)
  // The icon comes first, since full storage must not hide an alert.
  wallet.showRecoveries({
    isWatching: after.accounts.length > 0,
    needsUser: after.alerts.some(({ isOwn, secondsLeft }) => !isOwn || secondsLeft === 0),
  })
  return toJson(after) === toJson(before) ? before : wallet.recoveryWatch.update(how)
}

/** An account that never had recovery keys is left out, so that no node learns more than it did. */
async function watchedInVault({ vault }: AccountsContext): Promise<Watched[] | null> {
  if ((await vault.status()) !== 'unlocked') return null
  const guarded = (await vault.read()).accounts.filter(({ hasRecovery }) => hasRecovery)
  return guarded.map(({ id, address, started = {} }) => ({ id, address, started }))
}

async function alertsOn(wallet: AccountsContext, chainId: number, accounts: readonly Watched[]): Promise<RecoveryAlert[]> {
  const { network, client } = await connection(wallet, chainId)
  const { head } = await wallet.heads.read(network, client)
  const alerts: RecoveryAlert[] = []
  for (let from = 0; from < accounts.length; from += ACCOUNTS_PER_PROBE) {
    const some = accounts.slice(from, from + ACCOUNTS_PER_PROBE)
    const { served, seen } = await probe(client, head, {
      served: servedChain,
      seen: some.map(({ address }) => ({ state: accountState({ address, version: VERSION_2.version }), recovery: recoveryState(address) })),
    })
    if (served !== chainId) throw new WrongChainError(chainId, served)
    for (const [i, { id, started }] of some.entries()) {
      const { state, recovery } = seen[i]!
      const pending = recovery && pendingOf(state, head.timestamp, started[chainId] === recovery.starts - 1)
      if (pending) alerts.push({ accountId: id, chainId, ...pending })
    }
  }
  return alerts
}

/** Asks every network in use. One that does not answer keeps its alerts, and is named. */
export async function lookForRecoveries(wallet: AccountsContext): Promise<RecoveryAlerts> {
  const inVault = await watchedInVault(wallet)
  const { accounts, chainIds } = await change(wallet, (watch) => ({ ...watch, accounts: inVault ?? watch.accounts }))
  const settings = await wallet.settings.get()
  const named = [...chainIds, ...settings.networks.map(({ chainId }) => chainId), settings.chainId]
  const inUse = accounts.length === 0 ? [] : [...new Set(named.flatMap((id) => findNetwork(settings, id)?.chainId ?? []))]
  const answers = await Promise.all(inUse.map((chainId) => alertsOn(wallet, chainId, accounts).catch(() => null)))
  const unreachable = inUse.filter((_, i) => !answers[i])
  const { alerts } = await change(wallet, (watch) => {
    const kept = watch.alerts.filter(({ chainId }) => unreachable.includes(chainId))
    return { ...watch, unreachable, alerts: [...kept, ...answers.flatMap((found) => found ?? [])] }
  })
  return { alerts, unreachable }
}

/** Takes in what the home screen has just read: a network in use, recovery keys from elsewhere, a recovery's start or end. */
export async function noteStanding(wallet: AccountsContext, standing: Standing): Promise<void> {
  const { account, network, recovery } = standing
  const { chainId } = network
  if (recovery?.terms && !account.hasRecovery) {
    await wallet.vault.update((contents) => withChanges(contents, account.id, () => ({ hasRecovery: true })))
  }
  const [inVault, pending] = [await watchedInVault(wallet), pendingRecovery(standing)]
  await change(wallet, (watch) => ({
    ...watch,
    accounts: inVault ?? watch.accounts,
    chainIds: [...new Set([...watch.chainIds, chainId])],
    unreachable: watch.unreachable.filter((other) => other !== chainId),
    alerts: [
      ...watch.alerts.filter((alert) => alert.accountId !== account.id || alert.chainId !== chainId),
      ...(pending ? [{ accountId: account.id, chainId, ...pending }] : []),
    ],
  }))
}
