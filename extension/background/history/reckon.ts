import type { Address } from 'viem'
import { larger } from '../../core/chain/fees.ts'
import { logsCoinAt, pastHoldings } from '../../core/chain/history/holdings.ts'
import { endOf } from '../../core/chain/history/ranges.ts'
import { LAG_TRIES } from '../../core/chain/lag.ts'
import { TAIL_BLOCKS, type Cursor, type Reckoning, type Sync, type Totals } from './cursor.ts'
import { readAside } from './range.ts'
import { withoutOrphans } from './reorg.ts'
import { readRows } from './store.ts'
import type { HistoryRow } from './views.ts'

// The logs are checked against the account's state, read at one block. That is the evidence that they were served.

/** How far behind the head a mismatch is looked for, and in at most how many ranges. */
const DOUBTED_BLOCKS = 128n
const DOUBTED_RANGES = 8n
/** How many more ranges are read each time that something turns out to be older than all that was read. */
const RANGES_DEEPER = 32n

export function totalsOf(rows: readonly HistoryRow[], tokens: readonly Address[]): Totals {
  const sums = new Map<Address | null, bigint>([null, ...tokens].map((asset) => [asset, 0n]))
  let [early, events] = [0n, 0n]
  for (const { kind, nonce, voidsFrom, movements } of rows) {
    if (nonce !== null) events += 1n + nonce - (voidsFrom ?? nonce)
    if (kind === 'created') {
      events++
      early = sums.get(null)!
      sums.set(null, 0n)
    }
    for (const { direction, amount, token, tokenId } of movements) {
      const asset = token?.address ?? null
      if (tokenId === undefined && sums.has(asset)) {
        sums.set(asset, sums.get(asset)! + (direction === 'in' ? amount : -amount))
      }
    }
  }
  return { sums: [...sums.values()], early, events }
}

export async function withTotals({ area, key }: Sync, cursor: Cursor): Promise<Cursor & { totals: Totals }> {
  return { ...cursor, totals: cursor.totals ?? totalsOf(await readRows(area, key, cursor), cursor.tokens) }
}

async function reckoned(sync: Sync, before: Cursor): Promise<Cursor & { reckoning: Reckoning }> {
  const { state, holdings, tokens } = sync
  const cursor = await withTotals(sync, before)
  const { sums, events } = cursor.totals
  const beyond = holdings.map((held, i) => (held === null ? 0n : held - sums[i]!))
  const unlogged = state ? 0n : larger(beyond[0]!, 0n)
  const differences = [null, ...tokens]
    .map((token, i) => ({ token, amount: beyond[i]! - (token ? 0n : unlogged) }))
    .filter(({ amount }) => amount !== 0n)
  return { ...cursor, reckoning: { unlogged, differences, missing: (state ? state.nonce + 1n : 0n) - events } }
}

/** Empty if all adds up. It leaves out a token's amount, since one that pays interest differs anew in every block. */
function mismatchOf({ unlogged, differences, missing }: Reckoning): string {
  if (unlogged === 0n && missing === 0n && differences.length === 0) return ''
  return [unlogged, missing, ...differences.map(({ token, amount }) => token?.address ?? amount)].join()
}

/**
 * Compares the rows with the account's nonce and balances. A new mismatch has the newest blocks read again at once.
 * One that stays is shown, and its blocks are read again at ever longer intervals, in case the node catches up.
 */
export async function reconcile(sync: Sync, before: Cursor): Promise<Cursor & { reckoning: Reckoning }> {
  const chain = { fromBlock: 0n, toBlock: sync.head.number }
  let cursor = await reckoned(sync, before)
  const mismatch = (): string => mismatchOf(cursor.reckoning)
  const isNew = (): boolean => mismatch() !== '' && mismatch() !== before.doubt?.about

  const { missing, differences } = cursor.reckoning
  const listsTooMuch = missing < 0n || differences.some(({ amount }) => amount < 0n)
  if (isNew() && listsTooMuch) cursor = await reckoned(sync, await withoutOrphans(sync, cursor))
  for (let tries = 1; tries < LAG_TRIES && isNew(); tries++) {
    cursor = await reckoned(sync, await readAside(sync, cursor, endOf(chain, TAIL_BLOCKS)))
  }
  if (mismatch() === '') return { ...cursor, doubt: null }

  const affordable = DOUBTED_RANGES * cursor.span
  const recent = endOf(chain, affordable < DOUBTED_BLOCKS ? affordable : DOUBTED_BLOCKS)
  const { range, syncs } = isNew() ? { range: recent, syncs: 0 } : before.doubt!
  if (Number.isInteger(Math.log2(syncs + 1))) cursor = await reckoned(sync, await readAside(sync, cursor, range))
  return { ...cursor, doubt: mismatch() ? { about: mismatch(), range, syncs: syncs + 1 } : null }
}

/** An address can be paid before the factory is deployed. The reading goes deeper for as long as that may be so. */
export async function deepened(sync: Sync, cursor: Cursor & { reckoning: Reckoning }): Promise<Cursor> {
  const { area, key, client, head, account } = sync
  const oldest = cursor.unread[0]
  if (!oldest) return { ...cursor, bottomed: true }
  const { unlogged, differences } = cursor.reckoning
  const created = (await readRows(area, key, cursor)).find(({ kind }) => kind === 'created')
  const coinOpen = unlogged > 0n || (created?.movements[0]?.amount ?? 0n) > cursor.totals!.early
  const tokenOpen = differences.some(({ token }) => token)
  if (!coinOpen && !tokenOpen) return { ...cursor, bottomed: true }

  const [coin, ...tokens] = (await pastHoldings(client, head, account, cursor.tokens)(oldest.toBlock)) ?? []
  const mayHelp = tokens.some(Boolean) || (coinOpen && coin !== 0n && (await logsCoinAt(client, oldest.toBlock)))
  if (!mayHelp) return { ...cursor, bottomed: true }
  return { ...cursor, firstBlock: endOf(oldest, RANGES_DEEPER * cursor.span).fromBlock, reckoning: null }
}
