import { withTimeout } from 'viem'
import { choiceOf } from '../../core/protocol/keys.ts'
import { recoveryBeforeCreation } from '../../core/protocol/v2-recovery.ts'
import type { KeyRecord } from '../vault/contents.ts'
import { findAccount, firstKeys, hasOwnerOfPhrase, seedOf } from './accounts.ts'
import type { AccountsContext } from './context.ts'
import { newerKeys } from './next-keys.ts'
import { pendingRecovery, wasSheetUsed } from './recovery-status.ts'
import { chainsInUse } from './recovery-watch.ts'
import type { NetworkRule, RulingKeys, SecurityFacts } from './security-views.ts'
import { requireNetwork } from './settings.ts'
import { standingWith, type Standing } from './standing.ts'

/** A node of another network that is down must not hold up the page for long. */
const PATIENCE_MS = 10_000

export async function securityFacts(wallet: AccountsContext, accountId: string): Promise<SecurityFacts> {
  const settings = await wallet.settings.get()
  const { chainId } = requireNetwork(settings)
  const otherIds = chainsInUse(settings, (await wallet.recoveryWatch.get()).chainIds).filter((id) => id !== chainId)
  const read = async (id: number): Promise<Standing> => (await standingWith(wallet, accountId, id, [])).standing
  const [here, others] = await Promise.all([
    read(chainId),
    Promise.all(otherIds.map((id) => withTimeout(() => read(id), { timeout: PATIENCE_MS }).catch(() => null))),
  ])

  // The vault is read last, since any of those networks may have shown it newer keys.
  const contents = await wallet.vault.read()
  const account = findAccount(contents, accountId)
  const { source } = account
  const seed = source && (await seedOf(contents, source.phraseId))
  const first = firstKeys(account)
  const describe = (record: KeyRecord): RulingKeys => ({
    choice: choiceOf(record.keys),
    owner: record.outside?.kind ?? 'vault',
    copy: record.copy,
    // The chain checks no post-quantum key but ML-DSA, which comes from the phrase whenever the ECDSA key does.
    phraseSigns: !!seed && hasOwnerOfPhrase(seed, source.index, record),
    isFirst: record.hash === first.hash && !first.keys.standsFor,
    isOlder: !!newerKeys(account, record),
  })
  const ruleOf = (standing: Standing): NetworkRule => ({
    chainId: standing.network.chainId,
    name: standing.network.name,
    keys: standing.inForce && describe(standing.inForce),
    sheet: standing.recovery?.terms ?? null,
    pending: pendingRecovery(standing),
    sheetWasUsed: wasSheetUsed(standing),
  })
  return {
    here: ruleOf(here),
    others: others.flatMap((standing) => (standing ? ruleOf(standing) : [])),
    silent: otherIds.filter((_, i) => !others[i]).map((id) => requireNetwork(settings, id).name),
    first: {
      keys: first.keys.standsFor ? null : describe(first),
      sheet: recoveryBeforeCreation(first.keys.recovery).terms,
    },
  }
}
