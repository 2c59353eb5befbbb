import type { StorageArea } from '../../background/vault/store.ts'

/** The vault's copies name their format in words, and the glance has its number inside its text. */
function hasFormat(key: string, value): boolean {
  if (/^vault\.(a|b|aside\.\d+)$/.test(key)) return /^\{\s*"format": ?"twofold-/.test(value)
  if (key === 'vault.glance') return hasFormat('', value.json)
  // A seal may follow the JSON.
  const stored = typeof value === 'string' ? value.match(/^\{.*\}/s)?.[0] : undefined
  return Number.isInteger((stored ? JSON.parse(stored) : value)?.format)
}

/** The area, noting in `undeclared` each key that is written without a format. */
export function notingUndeclared(area: StorageArea, undeclared: Set<string>): StorageArea {
  return {
    get: (keys) => area.get(keys),
    remove: (keys) => area.remove(keys),
    set(items) {
      for (const [key, value] of Object.entries(items)) if (!hasFormat(key, value)) undeclared.add(key)
      return area.set(items)
    },
  }
}
