import type { Address } from 'viem'
import * as z from 'zod/mini'
import { toJson } from '../../core/base/json.ts'
import { storedAddress, storedHex } from '../../core/base/stored-shapes.ts'
import { accountState } from '../../core/chain/account.ts'
import type { Header } from '../../core/chain/blocks.ts'
import { WrongChainError } from '../../core/chain/node-errors.ts'
import { probe, servedChain } from '../../core/chain/probe.ts'
import { recoveryState } from '../../core/chain/recovery.ts'
import { DAY_SECONDS } from '../../core/protocol/recovery-delay.ts'
import { VERSION_2 } from '../../core/protocol/v2.ts'
import type { AccountRecord, Contents, OwnStart } from '../vault/contents.ts'
import type { Format } from '../vault/format.ts'
import { chainsWithRecovery, needsCard, phraseOf, withChanges } from './accounts.ts'
import { connection, type AccountsContext } from './context.ts'
import { pendingOf, pendingRecovery, sheetInUse } from './recovery-status.ts'
import { findNetwork, type Settings } from './settings.ts'
import type { Standing } from './standing.ts'
import type { RecoveryAlert, RecoveryAlerts } from './views.ts'

// A stolen sheet takes the funds unless its recovery is noticed within the delay. So the wallet looks on every network
// in use, also while it is locked. What it needs for that lies outside the vault, and each unlock writes it anew.

interface Watched {
  id: string
  address: Address
  started: Record<string, OwnStart>
}

export interface RecoveryWatch extends RecoveryAlerts {
  accounts: Watched[]
  /** The networks on which the user has opened an account, here or before a backup. No other preset is ever contacted. */
  chainIds: number[]
}

export const NO_WATCH: RecoveryWatch = { accounts: [], chainIds: [], alerts: [], unreachable: [] }

const ownStart = z.object({ counter: z.int(), keysHash: storedHex, readyBy: z.number() })

export const RECOVERY_WATCH: Format<RecoveryWatch> = {
  what: 'the watch for recoveries',
  version: 2,
  schema: z.object({
    accounts: z.array(z.object({ id: z.string(), address: storedAddress, started: z.record(z.string(), ownStart) })),
    chainIds: z.array(z.int()),
    alerts: z.array(
      z.object({
        accountId: z.string(),
        chainId: z.int(),
        readyAt: z.number(),
        secondsLeft: z.number(),
        isOwn: z.boolean(),
      }),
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

/**
 * An account that cannot have recovery keys is left out, so that no node learns more than it did. One that was restored
 * or imported may have got them anywhere.
 */
function mayHaveSheet(contents: Contents, account: AccountRecord): boolean {
  const { version, source, guessed, recoveryOn } = account
  const hasPast = !guessed && (!source || !!phraseOf(contents, source.phraseId).restored)
  return version === VERSION_2.version && (needsCard(account) || !!recoveryOn || hasPast)
}

/** Writes what the vault says is to be watched, if it is unlocked. */
export async function refreshWatch(wallet: AccountsContext): Promise<RecoveryWatch> {
  if ((await wallet.vault.status()) !== 'unlocked') return change(wallet, (watch) => watch)
  const contents = await wallet.vault.read()
  const watched = contents.accounts.filter((account) => mayHaveSheet(contents, account))
  return change(wallet, (watch) => ({
    ...watch,
    accounts: watched.map(({ id, address, started = {} }) => ({ id, address, started })),
    chainIds: [...new Set([...watch.chainIds, ...watched.flatMap(({ recoveryOn = [] }) => recoveryOn)])],
  }))
}

/** A node that has stopped following its chain would show no recovery for ever. */
function isStale({ now }: AccountsContext, { timestamp }: Header): boolean {
  return now() / 1000 - Number(timestamp) > DAY_SECONDS
}

/** `isCurrent` is false if the node lags, so that finding nothing means nothing. */
async function alertsOn(
  wallet: AccountsContext,
  chainId: number,
  accounts: readonly Watched[],
): Promise<{ alerts: RecoveryAlert[]; isCurrent: boolean }> {
  const { network, client } = await connection(wallet, chainId)
  const { head, behind } = await wallet.heads.read(network, client)
  const alerts: RecoveryAlert[] = []
  for (let from = 0; from < accounts.length; from += ACCOUNTS_PER_PROBE) {
    const some = accounts.slice(from, from + ACCOUNTS_PER_PROBE)
    const { served, seen } = await probe(client, head, {
      served: servedChain,
      seen: some.map(({ address }) => ({
        state: accountState({ address, version: VERSION_2.version }),
        recovery: recoveryState(address),
      })),
    })
    if (served !== chainId) throw new WrongChainError(chainId, served)
    for (const [i, { id, started }] of some.entries()) {
      const { state, recovery } = seen[i]!
      const pending = recovery && pendingOf(state, recovery, head, started[chainId])
      if (pending) alerts.push({ accountId: id, chainId, ...pending })
    }
  }
  return { alerts, isCurrent: !behind && !isStale(wallet, head) }
}

const isAt = (alert: RecoveryAlert, { accountId, chainId }: Pick<RecoveryAlert, 'accountId' | 'chainId'>): boolean =>
  alert.accountId === accountId && alert.chainId === chainId

/** The networks on which an account was `opened`, those that the user has added or edited, and the chosen one. */
export function chainsInUse(settings: Settings, opened: readonly number[]): number[] {
  const named = [...opened, ...settings.networks.map(({ chainId }) => chainId), settings.chainId]
  return [...new Set(named.flatMap((id) => findNetwork(settings, id)?.chainId ?? []))]
}

/** Asks every network in use. One that lags or does not answer keeps its alerts, and is named. */
export async function lookForRecoveries(wallet: AccountsContext): Promise<RecoveryAlerts> {
  const { accounts, chainIds } = await refreshWatch(wallet)
  const settings = await wallet.settings.get()
  const inUse = accounts.length === 0 ? [] : chainsInUse(settings, chainIds)
  const answers = await Promise.all(inUse.map((chainId) => alertsOn(wallet, chainId, accounts).catch(() => null)))
  const unreachable = inUse.filter((_, i) => !answers[i]?.isCurrent)
  const found = answers.flatMap((answer) => answer?.alerts ?? [])
  const { alerts } = await change(wallet, (watch) => {
    const kept = watch.alerts.filter((old) => unreachable.includes(old.chainId) && !found.some((it) => isAt(it, old)))
    return { ...watch, unreachable, alerts: [...kept, ...found] }
  })
  return { alerts, unreachable }
}

/** Takes in what the home screen has just read: a network in use, recovery keys from elsewhere, a recovery's start or end. */
export async function noteStanding(wallet: AccountsContext, standing: Standing): Promise<void> {
  const { account, network, recovery, head } = standing
  const { chainId } = network
  if (recovery?.terms && !account.recoveryOn?.includes(chainId)) {
    await wallet.vault.update((contents) =>
      withChanges(contents, account.id, (it) => ({ recoveryOn: chainsWithRecovery(it, [chainId]) })),
    )
  }
  const used = sheetInUse(standing)
  if (used && !account.usedSheets?.includes(used)) {
    await wallet.vault.update((contents) =>
      withChanges(contents, account.id, ({ usedSheets = [] }) => ({ usedSheets: [...usedSheets, used] })),
    )
  }
  await refreshWatch(wallet)
  const [pending, isCurrent] = [pendingRecovery(standing), !isStale(wallet, head)]
  const here = { accountId: account.id, chainId }
  await change(wallet, (watch) => ({
    ...watch,
    chainIds: [...new Set([...watch.chainIds, chainId])],
    unreachable: watch.unreachable.filter((other) => other !== chainId || !isCurrent),
    alerts: [
      ...watch.alerts.filter((alert) => !isAt(alert, here) || (!pending && !isCurrent)),
      ...(pending ? [{ ...here, ...pending }] : []),
    ],
  }))
}
