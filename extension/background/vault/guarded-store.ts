import * as z from 'zod/mini'
import { toJson } from '../../core/base/json.ts'
import { createQueue } from '../../core/base/queue.ts'
import { DamagedDataError, NewerFormatError, stamp, unstamp, type Format } from './format.ts'
import type { Guard } from './guard.ts'
import { item, read, write, type Item, type Store } from './storage.ts'
import type { StorageArea } from './vault.ts'

export interface Guarding<T extends object> {
  /** Of the value outside and of the vault's copy. It must refuse damage. */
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

/** The last damaged value of a key, kept under `<key>.damaged` when a sound one takes its place. */
const DAMAGED: Format<{ stored: unknown }> = {
  what: 'a damaged value',
  version: 2,
  schema: z.object({ stored: z.unknown() }),
  whenDamaged: 'refuse',
}

/** A value that the wallet needs while it is locked. It lies outside the vault for that, and counts only until an unlock. */
export function guardedStore<T extends object>(
  area: StorageArea,
  guard: Guard,
  guarding: Guarding<T>,
): GuardedStore<T> {
  const { format, key, initial, copyOf, merge } = guarding
  const changing = createQueue()
  /** The guard gives the same object until the vault changes, so a copy is checked once. */
  let checked: { stored: unknown; copy: T } | undefined

  async function vaultCopy(): Promise<T | undefined> {
    const stored = (await guard.copies())?.[key]
    if (stored === undefined) return undefined
    if (checked?.stored !== stored) checked = { stored, copy: unstamp(format, stored) }
    return checked.copy
  }

  /** `outside` is null if it cannot be read. That is an error unless the vault's copy holds or is about to be made. */
  async function look(isRestoring: boolean): Promise<{ value: T; outside: T | null; copy: T | undefined }> {
    const copy = await vaultCopy().catch((error: unknown) => {
      if (error instanceof DamagedDataError) return undefined
      throw error
    })
    const outside = await read(area, format, key).then(
      (value) => value ?? initial,
      (error: unknown) => {
        if (copy ? error instanceof NewerFormatError : !(isRestoring && error instanceof DamagedDataError)) throw error
        return null
      },
    )
    return { value: copy ? merge(copy, outside ?? initial) : (outside ?? initial), outside, copy }
  }

  async function setAside(): Promise<Item> {
    return item(DAMAGED, `${key}.damaged`, { stored: (await area.get(key))[key] })
  }

  function update(change: (value: T) => T, isRestoring: boolean): Promise<T> {
    return changing(async () => {
      const { value, outside, copy } = await look(isRestoring)
      const next = change(value)
      if ((copy || isRestoring) && toJson(copyOf(next)) !== toJson(copy)) {
        await guard.keep(key, stamp(format, copyOf(next)))
      }
      if (outside === null) await write(area, [await setAside(), item(format, key, next)])
      else if (toJson(next) !== toJson(outside)) await write(area, [item(format, key, next)])
      return next
    })
  }

  return {
    get: async () => (await look(false)).value,
    update: (change) => update(change, false),
    restore: async () => void (await update((value) => value, true)),
  }
}
