import { TwofoldError } from '../../core/base/errors.ts'
import { createQueue } from '../../core/base/queue.ts'
import { decode, encode, type Format } from './format.ts'
import type { StorageArea } from './store.ts'

export class StorageError extends TwofoldError {
  override name = 'StorageError'
  override problem = "The browser's storage is full or failing: free some space."
  constructor(cause: unknown) {
    super("The browser's storage is full or failing, so this was not saved. Free some space and try again.", { cause })
  }
}

/** A value that is ready to be written. Only `item` makes one, so nothing is written without a format. */
export type Item = readonly [key: string, text: string & { readonly encoded: true }]

export function item<T extends object>(format: Format<T>, key: string, value: NoInfer<T>): Item {
  return [key, encode(format, value) as Item[1]]
}

/** Writes all of `items` or none. Read a key before writing it: the read refuses what must not be overwritten. */
export async function write(area: StorageArea, items: readonly Item[]): Promise<void> {
  try {
    await area.set(Object.fromEntries(items))
  } catch (cause) {
    throw new StorageError(cause)
  }
}

export async function read<T extends object>(
  area: StorageArea,
  format: Format<T>,
  key: string,
): Promise<T | undefined> {
  return decode(format, (await area.get(key))[key])
}

/** One value under one storage key. Changes run one at a time, and hold only once they are stored. */
export interface Store<T> {
  get(): Promise<T>
  update(change: (value: T) => T): Promise<T>
}

export function createStore<T extends object>(
  area: StorageArea,
  format: Format<T>,
  key: string,
  initial: NoInfer<T>,
): Store<T> {
  const changing = createQueue()
  const get = async (): Promise<T> => (await read(area, format, key)) ?? initial
  return {
    get,
    update: (change) =>
      changing(async () => {
        const next = change(await get())
        await write(area, [item(format, key, next)])
        return next
      }),
  }
}
