import type { AccountState } from '../../core/protocol/records.ts'
import type { RecoveryState } from '../../core/protocol/v2-recovery.ts'
import type { AccountRecord } from '../vault/contents.ts'
import type { AccountsContext } from './context.ts'
import type { SignedStart } from './recovery-start.ts'
import type { Standing } from './standing.ts'
import type { PendingRecovery, RecoveryView } from './views.ts'

/** Whether the latest start is one that this wallet signed, to keys that it holds. */
export function isOwnRecovery({ started, keys }: AccountRecord, chainId: number, { starts, pendingKeysHash }: RecoveryState): boolean {
  return started?.[chainId] === starts - 1 && keys.some(({ hash }) => hash === pendingKeysHash)
}

/** `time` is the chain's. */
export function pendingOf(state: AccountState | null, time: bigint, isOwn: boolean): PendingRecovery | null {
  const readyAt = state?.recoveryReadyAt
  return readyAt ? { readyAt: Number(readyAt) * 1000, secondsLeft: Math.max(0, Number(readyAt - time)), isOwn } : null
}

export function pendingRecovery({ account, network, state, head, recovery }: Standing): PendingRecovery | null {
  return recovery && pendingOf(state, head.timestamp, isOwnRecovery(account, network.chainId, recovery))
}

/** The start that this wallet has signed, as long as the account would take it. */
export async function unsentStart(wallet: AccountsContext, standing: Standing): Promise<SignedStart | undefined> {
  const { account, network, recovery, head } = standing
  return (await wallet.signedStarts.get()).find(
    ({ accountId, chainId, counter, deadline }) =>
      accountId === account.id && chainId === network.chainId && counter === recovery?.starts && deadline > head.timestamp,
  )
}

export async function recoveryView(wallet: AccountsContext, standing: Standing): Promise<RecoveryView | undefined> {
  const { recovery, account } = standing
  if (!recovery) return undefined
  const { terms } = recovery
  const first = account.keys[0]!.keys.recovery
  return {
    delay: terms?.delay ?? null,
    isInAddress: !!terms && terms.keysHash === first?.keysHash,
    addressHasTerms: !!first,
    pending: pendingRecovery(standing),
    hasUnsentStart: !!(await unsentStart(wallet, standing)),
  }
}
