import { isAddress } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { createQueue } from '../../../core/base/queue.ts'
import { explain } from '../../../core/chain/node-errors.ts'
import { findAccount } from '../../accounts/accounts.ts'
import { connection } from '../../accounts/context.ts'
import { tokensOf } from '../../accounts/settings.ts'
import { findWatched } from '../../accounts/watched.ts'
import { openAllowances } from '../../history/allowances.ts'
import { historyCsv } from '../../history/csv.ts'
import { MAX_GRANTS } from '../../history/cursor.ts'
import { readFinds } from '../../history/found.ts'
import { presenter, readPage, statusOf } from '../../history/page.ts'
import { hasLostPage, readCursor, readRows, withHistory } from '../../history/store.ts'
import { syncHistory, type Subject } from '../../history/sync.ts'
import type { Handlers } from '../messages.ts'
import type { Wallet } from './context.ts'

const LOST_PAGE = 'A part of it was damaged in storage. Open the history to read it again, then export it anew.'

type Names = 'history.page' | 'history.sync' | 'history.csv' | 'tokens.find' | 'tokens.allowances'

export function historyHandlers(wallet: Wallet): Handlers<Names> {
  const syncing = createQueue()
  /** Why the last sync of a history failed. Its stored rows may then lack the newest, which an export must say. */
  const failures = new Map<string, string | null>()

  async function locate(accountId: string) {
    const contents = await wallet.vault.read()
    const account: Subject = isAddress(accountId)
      ? { id: accountId, address: findWatched(contents, accountId).address }
      : findAccount(contents, accountId)
    const node = await connection(wallet)
    const { chainId } = node.network
    return { account, node, key: { chainId, accountId }, name: `${chainId}.${accountId}` }
  }

  return {
    'history.page': async ({ accountId, before, filter }) =>
      readPage(wallet.bulk, (await locate(accountId)).key, { before, filter }),

    async 'history.sync'({ accountId, filter, again, deposits }) {
      const { account, node, key, name } = await locate(accountId)
      return syncing(async () => {
        const problem = await syncHistory(wallet, node, account, { again, deposits }).then(() => null, explain)
        failures.set(name, problem)
        const page = await readPage(wallet.bulk, key, { filter })
        return problem ? { ...page, complete: false, problem } : page
      })
    },

    async 'history.csv'({ accountId }) {
      const { key, node, name } = await locate(accountId)
      return syncing(() =>
        withHistory(wallet.bulk, key, async (cursor) => {
          if (cursor.checkpoints.length === 0)
            throw new TwofoldError('The history has not been read from the chain yet.')
          const present = presenter(cursor)
          const rows = (await readRows(wallet.bulk, key, cursor)).flatMap((row) => present(row) ?? [])
          const problem = hasLostPage(key) ? LOST_PAGE : failures.get(name)
          return historyCsv(
            rows,
            { ...statusOf(cursor), ...(problem && { complete: false, problem }) },
            node.network.coin,
          )
        }),
      )
    },

    async 'tokens.find'({ accountId }) {
      const { account, node } = await locate(accountId)
      await syncing(() => syncHistory(wallet, node, account))
      return readFinds(wallet, node, account)
    },

    async 'tokens.allowances'({ accountId }) {
      const { account, node, key } = await locate(accountId)
      const cursor = await syncing(async () => {
        await syncHistory(wallet, node, account)
        return readCursor(wallet.bulk, key)
      })
      const added = tokensOf(await wallet.settings.get(), key.chainId)
      const { complete, problem } = statusOf(cursor)
      return {
        allowances: await openAllowances(node.client, account.address, cursor, added),
        complete: complete && cursor.grants.length < MAX_GRANTS,
        problem,
      }
    },
  }
}
