import type { Address } from 'viem'
import { larger } from '../../core/chain/fees.ts'
import { activitiesOf, grantsOf, payeesOf, type Grant } from '../../core/chain/history/activity.ts'
import { accountLogs, mergeLogs } from '../../core/chain/history/logs.ts'
import { endOf, holds, widthOf, without } from '../../core/chain/history/ranges.ts'
import { thinSpam } from '../../core/chain/history/spam.ts'
import { mayBeTooWide, type BlockRange, type MinedLog } from '../../core/chain/logs.ts'
import { explain, findCause, NodeUnavailableError, refusalOf, unlessRefused } from '../../core/chain/node-errors.ts'
import { FIRST_SPAN, MAX_GRANTS, TAIL_BLOCKS, type Cursor, type Sync } from './cursor.ts'
import { rowsOf } from './rows.ts'
import { readRows, readTail, writeRows, writeTail } from './store.ts'

const ADDRESSES_KEPT = 1000
/** A cap may be on the number of results, which another stretch of the chain does not reach. */
const RANGES_BEFORE_WIDENING = 8

const firstOnes = (addresses: Address[]): Address[] => [...new Set(addresses)].slice(0, ADDRESSES_KEPT)

/** Those of contracts that the user knows come first, with Permit2's, so that a flood of claims cannot push them out. */
function keptGrants(grants: Grant[], known: ReadonlySet<Address>): Grant[] {
  const unique = new Map(grants.map((grant) => [grant.contract + grant.spender + grant.scope, grant]))
  const rank = ({ contract, scope }: Grant): number => Number(scope !== 'permit2' && !known.has(contract))
  return [...unique.values()].sort((a, b) => rank(a) - rank(b)).slice(0, MAX_GRANTS)
}

/** Adds a range's logs to the history. An answer only ever adds: rows are taken away by a reorg alone. */
async function storeLogs(sync: Sync, cursor: Cursor, range: BlockRange, answer: MinedLog[]): Promise<Cursor> {
  const { area, key, account, head } = sync
  const tail = await readTail(area, key)
  const seen = mergeLogs([tail.filter(({ blockNumber }) => holds(range, blockNumber)), answer])
  const { logs, thinned } = thinSpam(account, seen, [...cursor.tokens, ...cursor.called])
  const activities = activitiesOf(account, logs)
  const before = await readRows(area, key, cursor, range)
  const rows = await rowsOf(sync, activities, before)
  const renewed = new Set(rows.map(({ hash }) => hash))
  const taken = new Set(rows.map(({ id }) => id))

  const operations = activities.flatMap(({ operation }) => operation ?? [])
  const paid = operations.flatMap(payeesOf).reverse()
  const isNewest = (cursor.pages.at(-1)?.first[0] ?? 0n) <= range.toBlock
  const calls = operations.flatMap((operation) => (operation.kind === 'batch' ? operation.calls : []))
  const called = firstOnes([...calls.filter(({ data }) => data !== '0x').map(({ to }) => to), ...cursor.called])
  const next: Cursor = {
    ...cursor,
    unread: without(cursor.unread, range),
    flooded: cursor.flooded || thinned,
    payees: firstOnes(isNewest ? [...paid, ...cursor.payees] : [...cursor.payees, ...paid]),
    called,
    grants: keptGrants([...cursor.grants, ...grantsOf(account, seen)], new Set([...cursor.tokens, ...called])),
  }
  const isRecent = ({ blockNumber }: MinedLog): boolean => blockNumber > head.number - TAIL_BLOCKS
  if (logs.some(isRecent)) {
    const others = tail.filter(({ blockNumber }) => !holds(range, blockNumber))
    await writeTail(area, key, [...others, ...logs].filter(isRecent))
  }
  const kept = before.filter(({ id, hash }) => !renewed.has(hash) && !taken.has(id))
  return writeRows(area, key, next, range, [...kept, ...rows])
}

/** The cursor after `range` failed: with a smaller span, or, for a single block, with the refusal noted. */
function narrowed(cursor: Cursor, range: BlockRange, error: unknown): Cursor {
  if (widthOf(range) === 1n) {
    if (refusalOf(error) === undefined) throw error
    return { ...cursor, span: FIRST_SPAN, served: null, refused: { block: range.toBlock, reason: explain(error) } }
  }
  // A timeout costs 20 seconds, so fewer of them must lead to a width that works.
  const divisor = findCause(error, NodeUnavailableError)?.kind === 'timeout' ? 8n : 2n
  return { ...cursor, span: larger(widthOf(range) / divisor, 1n), served: 0 }
}

function widened(cursor: Cursor): Cursor {
  const { span, served } = cursor
  if (served === null) return { ...cursor, span: span * 8n }
  return served < RANGES_BEFORE_WIDENING ? { ...cursor, served: served + 1 } : { ...cursor, span: span * 2n, served: 0 }
}

/** Tries once to read the newest blocks of `gap`. `read` is null if the node refused, and the cursor says what next. */
export async function readNewest(
  sync: Sync,
  before: Cursor,
  gap: BlockRange,
): Promise<{ cursor: Cursor; read: BlockRange | null }> {
  const { client, account } = sync
  const wasRefused = before.refused?.block === gap.toBlock
  const range = endOf(gap, wasRefused ? 1n : before.span)
  let cursor = wasRefused ? { ...before, refused: null } : before
  let logs: MinedLog[] | null
  try {
    logs = await accountLogs(client, account, range, cursor.narrow ? cursor.tokens : null)
  } catch (error) {
    if (!mayBeTooWide(error)) throw error
    // Some public nodes take no log query without an address. The tokens that the user added are then read alone.
    if (!cursor.narrow && /address/i.test(refusalOf(error) ?? '')) {
      return readNewest(sync, { ...before, narrow: true }, gap)
    }
    // Spam can put more logs into one block than the node gives in one answer.
    const mayBeFlood = widthOf(range) === 1n && !cursor.narrow && refusalOf(error) !== undefined
    logs = mayBeFlood ? await unlessRefused(accountLogs(client, account, range, cursor.tokens)) : null
    if (!logs) return { cursor: narrowed(cursor, range, error), read: null }
    cursor = { ...cursor, flooded: true, span: FIRST_SPAN }
  }
  if (widthOf(range) === cursor.span) cursor = widened(cursor)
  return { cursor: await storeLogs(sync, cursor, range, logs), read: range }
}

/** Reads a short range out of turn, as far as the node gives it. What it refuses does not hold up the reading. */
export async function readAside(sync: Sync, before: Cursor, range: BlockRange): Promise<Cursor> {
  let cursor: Cursor = { ...before, refused: null }
  for (let left = range; widthOf(left) > 0n && !cursor.refused;) {
    const step = await readNewest(sync, cursor, left)
    cursor = step.cursor
    if (step.read) left = { ...left, toBlock: step.read.fromBlock - 1n }
  }
  return { ...cursor, span: before.span, served: before.served, refused: before.refused }
}
