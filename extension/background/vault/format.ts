import type * as z from 'zod/mini'
import { TwofoldError } from '../../core/base/errors.ts'
import { fromJson, toJson } from '../../core/base/json.ts'
import { faultPath } from '../../core/base/shapes.ts'

// A stored object has the number of its format in a field `format`, beside its own fields. A stored list is
// `{ format, items }`. What has no such field is version 1, since the first release wrote none.

/** How one kind of value is stored. `T` is an object that has no `format` of its own, or a list. */
export interface Format<T extends object> {
  /** What an error calls it, such as "the settings". */
  what: string
  /** Raise it whenever an earlier release would misread the value. */
  version: number
  /** It only checks. The value is used as it was stored, so unknown fields and the order that a seal covers stay. */
  schema: z.ZodMiniType<T, T>
  /** Brings an earlier version to this one, before the check. Without it, the fields are taken as they are. */
  migrate?(old: unknown, version: number): unknown
  /** `rebuild` reads as absent, and may then be overwritten. `refuse` throws, so the text stays as it is. */
  whenDamaged: 'rebuild' | 'refuse'
}

export class NewerFormatError extends TwofoldError {
  override name = 'NewerFormatError'
  constructor(what: string) {
    super(`A newer version of Twofold stored ${what}. Nothing was overwritten. Update Twofold to go on.`)
  }
}

export class DamagedDataError extends TwofoldError {
  override name = 'DamagedDataError'
  /** `where` names a field, and never holds a value. */
  constructor(
    readonly what: string,
    where: string,
  ) {
    super(
      `What the browser stores of ${what} is damaged at ${where}. Nothing was overwritten, and no funds moved. Restart the browser, or restore from your phrase or backup in a new profile.`,
    )
  }
}

/** The value with the number of its format. */
export function stamp<T extends object>({ version }: Format<T>, value: T): object {
  return Array.isArray(value) ? { format: version, items: value } : { format: version, ...value }
}

function split(stored: object): { version: unknown; value: unknown } {
  if (!('format' in stored)) return { version: 1, value: stored }
  const { format, ...fields } = stored
  return { version: format, value: Object.keys(fields).join() === 'items' ? Reflect.get(fields, 'items') : fields }
}

export function isNewer({ version }: Pick<Format<object>, 'version'>, stored: unknown): boolean {
  const found = (stored as { format?: unknown } | null | undefined)?.format
  return typeof found === 'number' && found > version
}

/** The reverse of `stamp`, for this version and each earlier one. It throws on damage, whatever `whenDamaged` says. */
export function unstamp<T extends object>(format: Format<T>, stored: unknown): T {
  if (typeof stored !== 'object' || stored === null) throw new DamagedDataError(format.what, 'its top level')
  const { version, value } = split(stored)
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    throw new DamagedDataError(format.what, 'format')
  }
  if (isNewer(format, stored)) throw new NewerFormatError(format.what)
  const { migrate } = format
  const current = version < format.version && migrate ? orDamaged(format.what, () => migrate(value, version)) : value
  const { error } = format.schema.safeParse(current)
  if (error) throw new DamagedDataError(format.what, faultPath(error))
  return current as T
}

/** The cause is left out, since the message of a parser quotes the text. */
function orDamaged(what: string, parse: () => unknown): unknown {
  try {
    return parse()
  } catch {
    throw new DamagedDataError(what, 'its top level')
  }
}

export function encode<T extends object>(format: Format<T>, value: T): string {
  return toJson(stamp(format, value))
}

function unlessRebuilt<T extends object>(format: Format<T>, open: () => T): T | undefined {
  try {
    return open()
  } catch (error) {
    if (error instanceof DamagedDataError && format.whenDamaged === 'rebuild') return undefined
    throw error
  }
}

/** What a storage area gave for one key. Undefined if it is absent, or is damaged and can be rebuilt. */
export function decode<T extends object>(format: Format<T>, text: unknown): T | undefined {
  if (text === undefined) return undefined
  const parse = (): unknown => orDamaged(format.what, () => fromJson(text as string))
  return unlessRebuilt(format, () => unstamp(format, parse()))
}

/** The same for a value that was stamped and stored as an object, not as text. */
export function decodeObject<T extends object>(format: Format<T>, stored: unknown): T | undefined {
  return stored === undefined ? undefined : unlessRebuilt(format, () => unstamp(format, stored))
}
