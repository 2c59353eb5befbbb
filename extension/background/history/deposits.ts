import { BEFORE_ALL, findGaps, isOneBlock, type ExcessAt } from '../../core/chain/history/gaps.ts'
import { pastHoldings, unlessLacking } from '../../core/chain/history/holdings.ts'
import { transactionsWith } from '../../core/chain/history/plain.ts'
import { receiptOf } from '../../core/chain/transactions.ts'
import type { Cursor, Sync } from './cursor.ts'
import { readRows, writeRows } from './store.ts'
import type { HistoryRow } from './views.ts'

// Until its contract exists, an account logs nothing when the coin arrives. But none can leave either, so each rise of
// its balance is a payment, and old balances lead to the block that has its transaction.

/** A deposit takes about 25 on Ethereum. What one sync does not find stays in `unlogged`. */
const MAX_BALANCES_READ = 150
/** A row with no log stands before the logs of its block, in the order of the transactions. */
const BEFORE_LOGS = -1_000_000

/** What rows add to the balance of the coin. The balance at creation is no payment, and is left out. */
export function coinOf(rows: readonly HistoryRow[]): bigint {
  return rows
    .flatMap(({ kind, movements }) => (kind === 'created' ? [] : movements))
    .reduce((sum, { token, direction, amount }) => (token ? sum : sum + (direction === 'in' ? amount : -amount)), 0n)
}

async function depositsIn({ client, account }: Sync, block: bigint, listed: HistoryRow[]): Promise<HistoryRow[]> {
  const found = await transactionsWith(client, account, block)
  const rows: HistoryRow[] = []
  for (const { hash, index, from, value } of found?.transactions ?? []) {
    if (listed.some((row) => row.hash === hash)) continue
    const receipt = await unlessLacking(receiptOf(client, hash))
    if (receipt?.status !== 'success' || receipt.blockNumber !== block) continue
    rows.push({
      id: `${block}.${BEFORE_LOGS + index}`,
      kind: 'received',
      hash,
      blockNumber: block,
      time: found!.time,
      movements: [{ direction: 'in', party: from, amount: value, token: null }],
      message: '',
      nonce: null,
      verdict: null,
    })
  }
  return rows
}

/**
 * Gives rows to the transactions that paid the account before its creation. What a contract paid has no transaction of
 * its own, and a pruned node does not show where to look: both stay one sum. Null if there is nothing new to look for.
 */
export async function withDeposits(sync: Sync, before: Cursor): Promise<Cursor | null> {
  const { area, key, client, head, account, state } = sync
  const { reckoning, totals, sought } = before
  if (!reckoning || !totals || (state ? sought?.isFinal : reckoning.unlogged === (sought?.left ?? 0n))) return null
  const rows = await readRows(area, key, before)
  const created = rows.find(({ kind }) => kind === 'created')
  if (state && !created) return null
  const open = created ? created.movements[0]!.amount - totals.early : reckoning.unlogged
  const last = created?.blockNumber ?? head.number

  const past = pastHoldings(client, head, account, [])
  let allowed = MAX_BALANCES_READ
  const excessAt: ExcessAt = async (block) => {
    const [held = null] = (allowed-- > 0 && (await past(block))) || []
    return held === null ? null : [held - coinOf(rows.filter(({ blockNumber }) => blockNumber <= block))]
  }
  const isAfterSought = sought && sought.block < last && sought.left <= open
  const from = isAfterSought ? { block: sought.block, excess: [sought.left] } : { block: BEFORE_ALL, excess: [0n] }
  const gaps = open > 0n ? await findGaps(excessAt, from, { block: last, excess: [open] }) : []

  let [cursor, left] = [before, open]
  for (const { upTo: block } of gaps.filter(isOneBlock)) {
    const listed = rows.filter(({ blockNumber }) => blockNumber === block)
    const deposits = await depositsIn(sync, block, listed)
    cursor = await writeRows(area, key, cursor, { fromBlock: block, toBlock: block }, [...listed, ...deposits])
    left -= coinOf(deposits)
  }
  // A search that ran out of requests while it was still finding goes on in the next sync.
  const goesOn = allowed < 0 && left < open
  return goesOn ? cursor : { ...cursor, sought: { block: last, left, isFinal: !!created } }
}
