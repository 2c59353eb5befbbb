import { InputError } from './errors.ts'

const FIELD_LIMIT = 4096
const QUOTE = /["'`«»‘’‚“”„]/

/**
 * A field without what copying and keyboards add: invisible characters, full-width forms, unusual spaces and
 * surrounding quotes. NFKC is avoided on purpose, since it would read 10² as 102.
 */
export function cleanField(text: string, what: string, limit = FIELD_LIMIT): string {
  if (typeof text !== 'string') throw new InputError(`The ${what} must be text.`)
  if (text.length > limit) throw new InputError(`The ${what} is too long: over ${limit} characters.`)
  if (text.includes('\u202e')) {
    throw new InputError(`The ${what} holds a hidden character that shows it backwards. Type it again.`)
  }
  let clean = text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/\p{White_Space}+/gu, ' ')
    .trim()
  if (clean.length > 1 && QUOTE.test(clean[0]!) && QUOTE.test(clean.at(-1)!)) clean = clean.slice(1, -1).trim()
  if (!clean) throw new InputError(`The ${what} is empty.`)
  return clean
}
