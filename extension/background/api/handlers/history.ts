import { encodeFunctionData, erc20Abi, erc721Abi, type Address } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { createQueue } from '../../../core/base/queue.ts'
import type { Grant } from '../../../core/chain/history/activity.ts'
import { probeStrangers } from '../../../core/chain/history/strangers.ts'
import { explain } from '../../../core/chain/node-errors.ts'
import { reading, view, type Question } from '../../../core/chain/probe.ts'
import { findAccount } from '../../accounts/accounts.ts'
import { connection } from '../../accounts/context.ts'
import { tokensOf } from '../../accounts/settings.ts'
import { historyCsv } from '../../history/csv.ts'
import { MAX_GRANTS } from '../../history/cursor.ts'
import { presenter, readPage, statusOf } from '../../history/page.ts'
import { headSince } from '../../history/reorg.ts'
import { tokenLookup } from '../../history/rows.ts'
import { hasLostPage, readCursor, readRows, withHistory } from '../../history/store.ts'
import { syncHistory } from '../../history/sync.ts'
import type { Allowance } from '../../history/views.ts'
import type { Handlers } from '../messages.ts'
import type { Wallet } from './context.ts'

function allowed(owner: Address, grant: Grant): Question<Allowance['amount']> {
  const args = [owner, grant.spender] as const
  const data =
    grant.scope === 'all'
      ? encodeFunctionData({ abi: erc721Abi, functionName: 'isApprovedForAll', args })
      : encodeFunctionData({ abi: erc20Abi, functionName: 'allowance', args })
  return reading(view(grant.contract, data), (word) => {
    const answer = BigInt(word ?? 0)
    return grant.scope === 'all' && answer > 0n ? 'all' : answer
  })
}

const LOST_PAGE = 'A part of it was damaged in storage. Open the history to read it again, then export it anew.'

type Names = 'history.page' | 'history.sync' | 'history.csv' | 'tokens.allowances'

export function historyHandlers(wallet: Wallet): Handlers<Names> {
  const syncing = createQueue()
  /** Why the last sync of a history failed. Its stored rows may then lack the newest, which an export must say. */
  const failures = new Map<string, string | null>()

  async function locate(accountId: string) {
    const account = findAccount(await wallet.vault.read(), accountId)
    const node = await connection(wallet)
    const { chainId } = node.network
    return { account, node, key: { chainId, accountId }, name: `${chainId}.${accountId}` }
  }

  return {
    'history.page': async ({ accountId, before, filter }) =>
      readPage(wallet.bulk, (await locate(accountId)).key, { before, filter }),

    async 'history.sync'({ accountId, filter, again }) {
      const { account, node, key, name } = await locate(accountId)
      return syncing(async () => {
        const problem = await syncHistory(wallet, node, account, again).then(() => null, explain)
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

    async 'tokens.allowances'({ accountId }) {
      const { account, node, key } = await locate(accountId)
      const cursor = await syncing(async () => {
        await syncHistory(wallet, node, account)
        return readCursor(wallet.bulk, key)
      })
      const head = await headSince(node.client, cursor.checkpoints.at(-1))
      const questions = cursor.grants.map((grant) => allowed(account.address, grant))
      const amounts = await probeStrangers(node.client, head, questions)
      const open = cursor.grants
        .map((grant, i) => ({ ...grant, amount: amounts[i]! }))
        .filter(({ amount }) => amount !== 0n)
      const lookUp = tokenLookup(node.client, head, tokensOf(await wallet.settings.get(), key.chainId))
      const names = await lookUp(open.map(({ contract }) => contract))
      const { complete, problem } = statusOf(cursor)
      return {
        allowances: open.map(({ contract, spender, amount }) => ({
          token: names.get(contract)!.token,
          spender,
          amount,
        })),
        complete: complete && cursor.grants.length < MAX_GRANTS,
        problem,
      }
    },
  }
}
