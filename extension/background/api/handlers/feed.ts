import { feeAddressesOf, findAccount } from '../../accounts/accounts.ts'
import { lastOverview } from '../../accounts/last-overview.ts'
import { requireNetwork, tokensOf } from '../../accounts/settings.ts'
import type { Overview } from '../../accounts/views.ts'
import { createFeedPace } from '../../history/feed-pace.ts'
import { readFeed } from '../../history/feed.ts'
import type { Feed } from '../../history/views.ts'
import { knownRecipients } from '../../payments/plan/known-recipients.ts'
import type { Handlers, HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

function isUnused({ created, balance, tokens }: Overview): boolean {
  return !created && balance === 0n && tokens.every((it) => !it.balance)
}

export function feedHandlers(wallet: Wallet, history: Handlers<'history.sync'>): HandlersOf<'feed'> {
  const pace = createFeedPace(wallet.now)
  /** Why the last reading failed, if it did. */
  const failures = new Map<string, string | null>()

  async function stored(accountId: string): Promise<Feed> {
    const [settings, contents] = await Promise.all([wallet.settings.get(), wallet.vault.read()])
    const { chainId } = requireNetwork(settings)
    const account = findAccount(contents, accountId)
    const recipients = await knownRecipients(wallet, contents, chainId, accountId)
    const feed = await readFeed(
      wallet.bulk,
      { chainId, accountId },
      {
        tokens: tokensOf(settings, chainId).map(({ address }) => address),
        addresses: [account.address, ...feeAddressesOf(account), ...recipients.map(({ address }) => address)],
      },
    )
    return { ...feed, problem: feed.problem ?? failures.get(`${chainId}.${accountId}`) ?? null }
  }

  return {
    'feed.stored': ({ accountId }) => stored(accountId),

    async 'feed.follow'({ accountId }) {
      const name = `${requireNetwork(await wallet.settings.get()).chainId}.${accountId}`
      const overview = await lastOverview(wallet, accountId)
      const before = await stored(accountId)
      // Rows of an account that has nothing may be those of a development chain that was restarted.
      const isBlank = overview && isUnused(overview) && before.rows.length === 0 && before.unlogged === 0n
      if (!overview || isBlank) return before
      if (!pace.take(name, overview, before.problem !== null)) return before
      const { problem, complete, differences } = await history['history.sync']({ accountId })
      failures.set(name, problem)
      if (complete && differences.length === 0) pace.settle(name, overview)
      return stored(accountId)
    },
  }
}
