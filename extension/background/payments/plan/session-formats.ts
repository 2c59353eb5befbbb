import * as z from 'zod/mini'
import { storedObject } from '../../../core/base/stored-shapes.ts'
import type { Format } from '../../vault/format.ts'
import type { Admissions } from '../outbox/context.ts'
import type { StoredPreview } from './context.ts'

// The browser empties session storage when the extension is updated, so no earlier version is ever found there.

/** Forgetting that a row was paid could let it be paid again. */
export const ADMISSIONS: Format<Admissions> = {
  what: 'the record of confirmed payments',
  version: 2,
  schema: z.record(z.string(), z.object({ at: z.number(), spent: z.boolean() })),
  whenDamaged: 'refuse',
}

/** Only the background writes a preview, and each lasts minutes, so its steps are not checked at every read. */
export const PREVIEWS: Format<StoredPreview[]> = {
  what: 'the open reviews',
  version: 2,
  schema: z.array(storedObject<StoredPreview>()),
  whenDamaged: 'rebuild',
}
