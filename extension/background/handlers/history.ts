import { encodeFunctionData, erc20Abi, erc721Abi, type Address, type PublicClient } from 'viem'
import type { Grant } from '../../chain/history/activity.ts'
import { explain } from '../../chain/node-errors.ts'
import { readNumber } from '../../chain/tokens.ts'
import { TwofoldError } from '../../protocol/errors.ts'
import { createQueue } from '../../protocol/queue.ts'
import { findAccount } from '../accounts.ts'
import { historyCsv } from '../history/csv.ts'
import { tokenLookup } from '../history/rows.ts'
import { readCursor, readRows, type Cursor, type HistoryKey } from '../history/store.ts'
import { MAX_GRANTS, syncHistory } from '../history/sync.ts'
import type { Handlers } from '../messages.ts'
import { tokensOf } from '../settings.ts'
import type { Allowance, HistoryPage } from '../views/history.ts'
import { connection, type Wallet } from '../wallet.ts'

const ROWS_SHOWN = 25
const NARROW =
  'This node answers only for contracts that are named, so tokens that you have not added are missing. Add them, or use another node.'

/** From 0 to 1, as of the last sync. */
function progressOf(cursor: Cursor | undefined): number {
  if (!cursor) return 0
  const head = cursor.checkpoints.at(-1)?.number
  if (head === undefined || cursor.nextBlock > head) return 1
  return Number(cursor.nextBlock - cursor.firstBlock) / Number(head + 1n - cursor.firstBlock)
}

async function readPage({ bulk }: Wallet, key: HistoryKey, before?: string): Promise<HistoryPage> {
  const cursor = await readCursor(bulk, key)
  const end = Math.min(cursor?.rows ?? 0, before ? Number(before) : Infinity)
  const start = Math.max(end - ROWS_SHOWN, 0)
  const progress = progressOf(cursor)
  const narrow = progress === 1 && !!cursor?.contracts
  return {
    rows: (await readRows(bulk, key, start, end)).reverse(),
    next: start > 0 ? `${start}` : null,
    complete: progress === 1 && !narrow,
    progress,
    problem: narrow ? NARROW : null,
    unlogged: cursor?.unlogged ?? 0n,
  }
}

async function allowed(client: PublicClient, owner: Address, grant: Grant): Promise<Allowance['amount']> {
  const args = [owner, grant.spender] as const
  const data =
    grant.scope === 'all'
      ? encodeFunctionData({ abi: erc721Abi, functionName: 'isApprovedForAll', args })
      : encodeFunctionData({ abi: erc20Abi, functionName: 'allowance', args })
  const answer = (await readNumber(client, grant.contract, data)) ?? 0n
  return grant.scope === 'all' && answer > 0n ? 'all' : answer
}

type Names = 'history.page' | 'history.sync' | 'history.csv' | 'tokens.allowances'

export function historyHandlers(wallet: Wallet): Handlers<Names> {
  const syncing = createQueue()

  async function locate(accountId: string) {
    const account = findAccount(await wallet.vault.read(), accountId)
    const node = await connection(wallet)
    return { account, node, key: { chainId: node.network.chainId, accountId } }
  }

  return {
    'history.page': async ({ accountId, before }) => readPage(wallet, (await locate(accountId)).key, before),

    async 'history.sync'({ accountId }) {
      const { account, node, key } = await locate(accountId)
      const problem = await syncing(() => syncHistory(wallet, node, account)).then(() => null, explain)
      const page = await readPage(wallet, key)
      return problem ? { ...page, complete: false, problem } : page
    },

    async 'history.csv'({ accountId }) {
      const { key } = await locate(accountId)
      const cursor = await readCursor(wallet.bulk, key)
      if (!cursor) throw new TwofoldError('The history has not been read from the chain yet.')
      return historyCsv(await readRows(wallet.bulk, key, 0, cursor.rows))
    },

    async 'tokens.allowances'({ accountId }) {
      const { account, node, key } = await locate(accountId)
      await syncing(() => syncHistory(wallet, node, account))
      const cursor = (await readCursor(wallet.bulk, key))!
      const tokenAt = tokenLookup(node.client, tokensOf(await wallet.settings.get(), key.chainId))
      const allowances: Allowance[] = []
      for (const grant of cursor.grants) {
        const amount = await allowed(node.client, account.address, grant)
        if (amount !== 0n) allowances.push({ token: await tokenAt(grant.contract), spender: grant.spender, amount })
      }
      return {
        allowances,
        complete: progressOf(cursor) === 1 && !cursor.contracts && cursor.grants.length < MAX_GRANTS,
      }
    },
  }
}
