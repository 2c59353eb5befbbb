import type { Hex } from 'viem'
import type { Header } from '../../core/chain/blocks.ts'
import type { AccountState } from '../../core/protocol/records.ts'
import type { RecoveryState } from '../../core/protocol/v2-recovery.ts'
import type { OwnStart } from '../vault/contents.ts'
import type { AccountsContext } from './context.ts'
import type { SignedStart } from './recovery-start.ts'
import type { Standing } from './standing.ts'
import type { PendingRecovery, RecoveryView } from './views.ts'

/** `own` is the start that the user last confirmed there. Whoever else has the sheet can sign for its counter too. */
export function pendingOf(
  state: AccountState | null,
  { starts, pendingKeysHash }: RecoveryState,
  { timestamp }: Header,
  own: OwnStart | undefined,
): PendingRecovery | null {
  const readyAt = state?.recoveryReadyAt
  if (!readyAt) return null
  const isOwn = own?.counter === starts - 1 && own.keysHash === pendingKeysHash && readyAt <= own.readyBy
  return { readyAt: Number(readyAt) * 1000, secondsLeft: Math.max(0, Number(readyAt - timestamp)), isOwn }
}

export function pendingRecovery({ account, network, state, head, recovery }: Standing): PendingRecovery | null {
  return recovery && pendingOf(state, recovery, head, account.started?.[network.chainId])
}

/** The start that this wallet has signed, as long as the account would take it. */
export async function unsentStart(wallet: AccountsContext, standing: Standing): Promise<SignedStart | undefined> {
  const { account, network, recovery, head } = standing
  return (await wallet.signedStarts.get()).find(
    ({ accountId, chainId, counter, deadline }) =>
      accountId === account.id &&
      chainId === network.chainId &&
      counter === recovery?.starts &&
      deadline > head.timestamp,
  )
}

/** The hash of the sheet in force, if another wallet is recovering the account with it. */
export function sheetInUse(standing: Standing): Hex | undefined {
  return pendingRecovery(standing)?.isOwn === false ? standing.recovery?.terms?.keysHash : undefined
}

export function wasSheetUsed(standing: Standing): boolean {
  const { account, recovery } = standing
  return !!sheetInUse(standing) || !!account.usedSheets?.some((hash) => hash === recovery?.terms?.keysHash)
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
    wasUsed: wasSheetUsed(standing),
    hasUnsentStart: !!(await unsentStart(wallet, standing)),
  }
}
