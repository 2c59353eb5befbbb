import * as z from 'zod/mini'
import { fromJson, toJson } from '../../core/base/json.ts'
import { storedObject } from '../../core/base/stored-shapes.ts'
import type { MinedLog } from '../../core/chain/logs.ts'
import type { Format } from '../vault/format.ts'
import { emptyCursor, type Cursor } from './cursor.ts'
import type { HistoryRow } from './views.ts'

export const PAGE_ROWS = 100

/** What version 1 stored under the cursor's key. Its rows may lack deposits and show the coin as a token. */
type FirstCursor = Pick<Cursor, 'genesis' | 'grants'> & { format?: undefined; rows: number }

export const CURSOR: Format<Cursor> = {
  what: 'the history',
  version: 2,
  schema: storedObject(),
  migrate(old) {
    const { genesis, grants, rows } = old as FirstCursor
    return { ...emptyCursor(), genesis, grants, nextPage: Math.ceil(rows / PAGE_ROWS) }
  },
  whenDamaged: 'rebuild',
}

export const PAGE: Format<HistoryRow[]> = {
  what: 'the history',
  version: 2,
  schema: z.array(storedObject<HistoryRow>()),
  whenDamaged: 'rebuild',
}

export const TAIL: Format<readonly MinedLog[]> = {
  what: 'the history',
  version: 2,
  schema: z.array(storedObject<MinedLog>()),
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
