import * as z from 'zod/mini'
import { storedAddress, storedHex, storedObject } from '../../core/base/stored-shapes.ts'
import type { AccountRecord, Contents, KeyRecord, PhraseRecord } from './contents.ts'
import { stamp, unstamp, type Format } from './format.ts'
import type { Codec } from './vault.ts'

// The cipher authenticates the contents, so only a fault of Twofold's own can give them a wrong shape. A refusal would
// keep the user from every key. So only what finds the keys is demanded, and the rest is mended.

const accountShape = storedObject<AccountRecord>({
  id: z.string(),
  address: storedAddress,
  keys: z.array(storedObject<KeyRecord>({ hash: storedHex })).check(z.minLength(1)),
})

export const CONTENTS: Format<Contents> = {
  what: 'the wallet',
  version: 2,
  schema: storedObject<Contents>({
    phrases: z.array(storedObject<PhraseRecord>({ id: z.string(), words: z.string() })),
    accounts: z.array(accountShape),
    ordinaryKeys: z.array(z.object({ address: storedAddress, key: storedHex })),
  }),
  whenDamaged: 'refuse',
}

const contactShape = z.object({ address: storedAddress, name: z.string() })
const guardShape = z.optional(z.object({ key: storedHex, copies: storedObject() }))

/** What does not fit moves to `unreadable`, so the next change of the vault does not lose it. */
function mended(contents: Contents): Contents {
  const unreadable: NonNullable<Contents['unreadable']> = []
  function fits(field: string, shape: z.ZodMiniType, value: unknown): boolean {
    const { success } = shape.safeParse(value)
    if (!success) unreadable.push({ field, value })
    return success
  }

  const listed = fits('contacts', z.array(z.unknown()), contents.contacts) ? contents.contacts : []
  const contacts = listed.filter((contact) => fits('contacts', contactShape, contact))
  const watched = fits('watched', z.optional(z.array(contactShape)), contents.watched) ? contents.watched : undefined
  const accounts = contents.accounts.map((account, i) =>
    fits(`accounts.${i}.name`, z.string(), account.name) ? account : { ...account, name: `Account ${i + 1}` },
  )
  const guard = fits('guard', guardShape, contents.guard) ? contents.guard : undefined
  if (unreadable.length === 0) return contents
  return { ...contents, contacts, watched, accounts, guard, unreadable: [contents.unreadable ?? [], unreadable].flat() }
}

export const CONTENTS_CODEC: Codec<Contents> = {
  open: (stored) => mended(unstamp(CONTENTS, stored)),
  close(contents) {
    // Contents that would not open again must never replace those that do.
    if (!CONTENTS.schema.safeParse(contents).success) throw new TypeError('These contents would not open again.')
    return stamp(CONTENTS, contents)
  },
}
