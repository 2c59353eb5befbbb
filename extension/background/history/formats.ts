import * as z from 'zod/mini'
import { fromJson, toJson } from '../../core/base/json.ts'
import { storedAddress, storedHex, storedObject, storedToken } from '../../core/base/stored-shapes.ts'
import type { MinedLog } from '../../core/chain/logs.ts'
import { EMPTY_BATCHES } from '../../core/chain/verify/purpose.ts'
import type { Format } from '../vault/format.ts'
import { emptyCursor, type Cursor } from './cursor.ts'
import type { HistoryRow } from './views.ts'

export const PAGE_ROWS = 100

/** What version 1 stored under the cursor's key. Its rows may lack deposits and show the coin as a token. */
type FirstCursor = Pick<Cursor, 'genesis' | 'grants'> & { format?: undefined; rows: number }

const rangeShape = z.object({ fromBlock: z.bigint(), toBlock: z.bigint() })
const differenceShape = z.object({ token: z.nullable(storedToken), amount: z.bigint() })

const cursorShape = z.object({
  genesis: z.nullable(storedHex),
  node: z.nullable(storedHex),
  checkpoints: z.array(z.object({ number: z.bigint(), hash: storedHex, timestamp: z.bigint() })),
  quiet: z.int(),
  unread: z.array(rangeShape),
  firstBlock: z.bigint(),
  bottomed: z.boolean(),
  span: z.bigint(),
  served: z.nullable(z.int()),
  scouted: z.boolean(),
  refused: z.nullable(z.object({ block: z.bigint(), reason: z.string() })),
  tokens: z.array(storedAddress),
  narrow: z.boolean(),
  flooded: z.boolean(),
  pages: z.array(z.object({ id: z.int(), first: z.tuple([z.bigint(), z.int()]) })),
  nextPage: z.int(),
  totals: z.nullable(z.object({ sums: z.array(z.bigint()), early: z.bigint(), events: z.bigint() })),
  reckoning: z.nullable(z.object({ unlogged: z.bigint(), differences: z.array(differenceShape), missing: z.bigint() })),
  doubt: z.nullable(z.object({ about: z.string(), range: rangeShape, syncs: z.int() })),
  undecided: z.array(z.string()),
  payees: z.array(storedAddress),
  called: z.array(storedAddress),
  grants: z.array(
    z.object({ contract: storedAddress, spender: storedAddress, scope: z.enum(['amount', 'all', 'permit2']) }),
  ),
  readsPermit2: z.optional(z.boolean()),
  sought: z.optional(z.object({ block: z.bigint(), left: z.bigint(), isFinal: z.boolean() })),
})

const postingShape = z.object({
  kind: z.optional(z.literal('repayment')),
  direction: z.enum(['in', 'out']),
  party: z.nullable(storedAddress),
  amount: z.bigint(),
  token: z.nullable(storedToken),
  tokenId: z.optional(z.bigint()),
})

const rowShape = z.object({
  id: z.string(),
  kind: z.enum(['sent', 'received', 'batch', 'keyChange', 'recoveryChange', 'created', ...EMPTY_BATCHES]),
  hash: storedHex,
  blockNumber: z.bigint(),
  time: z.number(),
  movements: z.array(postingShape),
  message: z.string(),
  nonce: z.nullable(z.bigint()),
  voidsFrom: z.optional(z.bigint()),
  verdict: z.nullable(z.enum(['valid', 'invalid', 'unknown', 'declined'])),
})

/** A log's data can be tens of kilobytes, and is checked when it is decoded. */
const logShape = storedObject<MinedLog>({ address: storedAddress, blockNumber: z.bigint(), logIndex: z.int() })

export const CURSOR: Format<Cursor> = {
  what: 'the history',
  version: 2,
  schema: cursorShape,
  migrate(old) {
    const { genesis, grants, rows } = old as FirstCursor
    return { ...emptyCursor(), genesis, grants, nextPage: Math.ceil(rows / PAGE_ROWS) }
  },
  whenDamaged: 'rebuild',
}

export const PAGE: Format<HistoryRow[]> = {
  what: 'the history',
  version: 2,
  schema: z.array(rowShape),
  whenDamaged: 'rebuild',
}

export const TAIL: Format<readonly MinedLog[]> = {
  what: 'the history',
  version: 2,
  schema: z.array(logShape),
  whenDamaged: 'rebuild',
}

/**
 * What can be used of a stored text that has no seal. Of version 1's cursor those are the allowances, whose logs the node
 * may no longer give, and which are checked on the chain. Its payees would be suggested, so they are read anew.
 */
export function salvageFirstCursor(text: string): string | undefined {
  try {
    const { format, genesis, grants, rows } = fromJson<FirstCursor>(text)
    return !format && Array.isArray(grants) ? toJson({ genesis, grants, rows }) : undefined
  } catch {
    return undefined
  }
}
