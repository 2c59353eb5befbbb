import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js'

// Extension messages and storage carry JSON only. Here a string that starts with "$" is a tagged value, and a real
// string that starts with "$" gains a second one, so no text from a user or a dapp can pass for a number or bytes.

/** JSON that also carries bigints and byte arrays. */
export function toJson(value: unknown): string {
  return JSON.stringify(value ?? null, function (this: Record<string, unknown>, key, item: unknown) {
    const original = this[key] // Node's Buffer has already turned itself into an object in `item`.
    if (original instanceof Uint8Array) return `$x${bytesToHex(original)}`
    if (typeof item === 'bigint') return `$n${item}`
    return typeof item === 'string' && item.startsWith('$') ? `$${item}` : item
  })
}

export function fromJson<T>(text: string): T {
  return JSON.parse(text, (_key, item: unknown) => {
    if (typeof item !== 'string' || !item.startsWith('$')) return item
    if (item.startsWith('$n')) return BigInt(item.slice(2))
    return item.startsWith('$x') ? hexToBytes(item.slice(2)) : item.slice(1)
  }) as T
}
