import { fromJson, toJson } from '../../../core/base/json.ts'
import type { DurableArea } from '../../../background/vault/device-store.ts'
import type { StorageArea } from '../../../background/vault/store.ts'
import type { ProviderStore } from './types.ts'

// A store in the shapes in which the background takes the browser's storage.

export function memoryArea(): StorageArea {
  const items = new Map<string, unknown>()
  return {
    get: async (keys) => Object.fromEntries([keys].flat().map((key) => [key, items.get(key)])),
    set: async (values) => Object.entries(values).forEach(([key, value]) => items.set(key, value)),
    remove: async (keys) => [keys].flat().forEach((key) => items.delete(key)),
  }
}

/**
 * Items are written one by one, in their order. The outbox can do with that as long as it saves one row at a time: the
 * row comes before the index that names it.
 */
export function storageArea(store: ProviderStore, prefix: string): StorageArea {
  return {
    async get(keys) {
      const read = async (key: string): Promise<[string, unknown]> => [
        key,
        (await store.get(prefix + key)) ?? undefined,
      ]
      return Object.fromEntries(await Promise.all([keys].flat().map(read)))
    },
    async set(items) {
      for (const [key, text] of Object.entries(items)) {
        if ((await store.get(prefix + key)) !== text) await store.set(prefix + key, text as string)
      }
    },
    async remove(keys) {
      for (const key of [keys].flat()) await store.delete(prefix + key)
    },
  }
}

function parsed(text: unknown): unknown {
  try {
    return text === undefined ? undefined : fromJson(text as string)
  } catch {
    return undefined // A damaged device key is as good as none.
  }
}

/** Without a counter it refuses every change. The wallet then makes no device key, and signs Full. */
export function durableArea(store: ProviderStore, prefix: string): DurableArea {
  const area = storageArea(store, prefix)
  const get = async (key: string): Promise<unknown> => parsed((await area.get(key))[key])
  return {
    get,
    async update(key, change) {
      if (!store.increment) throw new Error('The store has no counter.')
      const next = change(await get(key))
      if (next !== undefined) await area.set({ [key]: toJson(next) })
    },
    increment: async (key) => store.increment!(prefix + key),
    // Only a restore clears it, and the provider has none.
    clear: () => Promise.reject(new Error('A store is never cleared.')),
  }
}
