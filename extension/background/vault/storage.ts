import { TwofoldError } from '../../core/base/errors.ts'
import { fromJson, toJson } from '../../core/base/json.ts'
import { createQueue } from '../../core/base/queue.ts'
import type { StorageArea } from './vault.ts'

export class StorageError extends TwofoldError {
  override name = 'StorageError'
  override problem = "The browser's storage is full or failing: free some space."
  constructor(cause: unknown) {
    super("The browser's storage is full or failing, so this was not saved. Free some space and try again.", { cause })
  }
}

/** Writes all of `items` or none. */
export async function write(area: StorageArea, items: Record<string, unknown>): Promise<void> {
  try {
    await area.set(Object.fromEntries(Object.entries(items).map(([key, value]) => [key, toJson(value)])))
  } catch (cause) {
    throw new StorageError(cause)
  }
}

export async function read<T>(area: StorageArea, key: string): Promise<T | undefined> {
  const text = (await area.get(key))[key]
  return typeof text === 'string' ? fromJson<T>(text) : undefined
}

/** One value under one storage key. Changes run one at a time, and hold only once they are stored. */
export interface Store<T> {
  get(): Promise<T>
  update(change: (value: T) => T): Promise<T>
}

export function createStore<T>(area: StorageArea, key: string, initial: T): Store<T> {
  const changing = createQueue()
  const get = async (): Promise<T> => (await read<T>(area, key)) ?? initial
  return {
    get,
    update: (change) =>
      changing(async () => {
        const next = change(await get())
        await write(area, { [key]: next })
        return next
      }),
  }
}
