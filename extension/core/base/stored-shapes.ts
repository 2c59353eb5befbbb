import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'

// The pieces of what the wallet stores for itself. Unlike those of files they change nothing and compute no checksum,
// so they are quick enough for every read.

export const storedHex = z.custom<Hex>((text) => typeof text === 'string' && /^0x[0-9a-f]*$/i.test(text))

export const storedAddress = z.custom<Address>((text) => typeof text === 'string' && /^0x[0-9a-f]{40}$/i.test(text))

export const storedToken = z.object({ address: storedAddress, symbol: z.string(), name: z.string(), decimals: z.int() })

/** An object whose inside is not checked. Say why where it is used. */
export function storedObject<T extends object>(): z.ZodMiniType<T, T> {
  return z.custom<T>((value) => typeof value === 'object' && value !== null)
}
