import { toJson } from '../../core/base/json.ts'
import { createQueue } from '../../core/base/queue.ts'
import type { Format } from './format.ts'
import type { Guard } from './guard.ts'
import { item, read, write, type Store } from './storage.ts'
import type { StorageArea } from './vault.ts'

export interface Guarding<T extends object> {
  format: Format<T>
  key: string
  initial: T
  /** The part that the vault keeps. A change to any other part needs no write of the vault. */
  copyOf(value: T): T
  /** What holds, given the vault's copy and the one outside. */
  merge(copy: T, outside: T): T
}

export interface GuardedStore<T> extends Store<T> {
  /** Call it at each unlock. It undoes changes from outside, and takes in a value that the vault has never held. */
  restore(): Promise<void>
}

/** A value that the wallet needs while it is locked. It lies outside the vault for that, and counts only until an unlock. */
export function guardedStore<T extends object>(
  area: StorageArea,
  guard: Guard,
  guarding: Guarding<T>,
): GuardedStore<T> {
  const { format, key, initial, copyOf, merge } = guarding
  const changing = createQueue()

  async function look(): Promise<{ value: T; outside: T; copy: T | undefined }> {
    const copy = (await guard.copies())?.[key] as T | undefined
    const stored = read(area, format, key)
    // Text that is no longer JSON is one more change from outside.
    const outside = (await (copy ? stored.catch(() => undefined) : stored)) ?? initial
    return { value: copy ? merge(copy, outside) : outside, outside, copy }
  }

  function update(change: (value: T) => T, isUnlocked: boolean): Promise<T> {
    return changing(async () => {
      const { value, outside, copy } = await look()
      const next = change(value)
      if ((copy || isUnlocked) && toJson(copyOf(next)) !== toJson(copy)) await guard.keep(key, copyOf(next))
      if (toJson(next) !== toJson(outside)) await write(area, [item(format, key, next)])
      return next
    })
  }

  return {
    get: async () => (await look()).value,
    update: (change) => update(change, false),
    restore: async () => void (await update((value) => value, true)),
  }
}
