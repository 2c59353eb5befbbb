import { zeroAddress } from 'viem'
import * as z from 'zod/mini'
import { fromJson } from '../../../core/base/json.ts'
import type { EntryView, Summary } from '../views.ts'
import { summarySchema } from './schema.ts'

// A stored row that fails its schema never becomes an `Entry`, so nothing can sign or send it. Its text stays in
// storage, and the list shows it until the user dismisses it.

const NO_SUMMARY: Summary = { title: 'Damaged row', from: zeroAddress, payments: [], choice: null }

const STATUS =
  "This row is damaged in the browser's storage, so the wallet neither sends nor follows it. If it was signed, it may have been paid, or may still be. Look at the history before you pay it again."

/** Each field is taken if it can still be read. */
const remainsSchema = z.object({
  accountId: z.catch(z.nullable(z.string()), null),
  chainId: z.catch(z.nullable(z.number()), null),
  createdAt: z.catch(z.nullable(z.number()), null),
  summary: z.catch(summarySchema, NO_SUMMARY),
  state: z.catch(z.string(), ''),
})

export type Unreadable = { id: string } & z.output<typeof remainsSchema>

export function unreadable(id: string, text: unknown): Unreadable {
  try {
    return { id, ...remainsSchema.parse(fromJson(text as string)) }
  } catch {
    return { id, accountId: null, chainId: null, createdAt: null, summary: NO_SUMMARY, state: '' }
  }
}

/** Null if it is of another account or network. One that no longer says whose it is shows in every list. */
export function unreadableView(row: Unreadable, accountId: string, chainId: number, now: number): EntryView | null {
  if ((row.accountId ?? accountId) !== accountId || (row.chainId ?? chainId) !== chainId) return null
  const unsigned = row.state === 'queued' || row.state === 'unsent'
  return {
    id: row.id,
    accountId,
    chainId,
    createdAt: row.createdAt ?? now,
    origin: null,
    summary: row.summary,
    // Only `pending` leaves open whether money has moved.
    state: unsigned ? 'unsent' : 'pending',
    status: STATUS,
    owed: unsigned,
    declined: [],
    actions: ['discard'],
    hash: null,
    hashes: [],
    nonce: null,
    receipt: null,
  }
}
