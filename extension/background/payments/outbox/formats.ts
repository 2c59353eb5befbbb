import type { Hash } from 'viem'
import * as z from 'zod/mini'
import { storedHex } from '../../../core/base/stored-shapes.ts'
import type { Format } from '../../vault/format.ts'
import type { Entry } from './entry.ts'
import { entrySchema, traceSchema } from './schema.ts'
import type { Trace } from './trace.ts'

/** The ids of all that lies under `outbox.<id>`. */
export const INDEX: Format<string[]> = {
  what: 'the outbox',
  version: 2,
  schema: z.array(z.string()),
  whenDamaged: 'refuse',
}

/** Version 1 did not note what tokens kept. It made no seals either, so one that such a row shows is dropped. */
function fromVersion1(old: unknown): unknown {
  const row = old as Record<string, unknown>
  return { ...row, seal: undefined, shortfalls: row.state === 'done' ? [] : undefined }
}

export const ENTRY: Format<Entry> = {
  what: 'a row of the outbox',
  version: 2,
  schema: entrySchema,
  migrate: fromVersion1,
  whenDamaged: 'refuse',
}

export const TRACE: Format<Trace> = {
  what: "the outcome of a site's payment",
  version: 2,
  schema: traceSchema,
  whenDamaged: 'refuse',
}

type SentInVersion1 = { entryId: string; progress: object }

/** The list that version 1 kept for sites beside the outbox. It is only ever read, and no payment depends on it. */
export const SENT: Format<Trace[]> = {
  what: 'what sites have sent',
  version: 2,
  schema: z.array(traceSchema),
  migrate: (old) =>
    (old as SentInVersion1[]).map(({ entryId, progress, ...sent }) => ({ id: entryId, ...sent, ...progress })),
  whenDamaged: 'rebuild',
}

export const GENESES: Format<Record<string, Hash | null>> = {
  what: 'the first blocks of the networks',
  version: 2,
  schema: z.record(z.string(), z.nullable(storedHex)),
  whenDamaged: 'refuse',
}
