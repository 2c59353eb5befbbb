import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'

// The pieces of what the wallet stores for itself. Unlike those of files they change nothing and compute no checksum,
// so they are quick enough for every read.

export const storedHex = z.custom<Hex>((text) => typeof text === 'string' && /^0x[0-9a-f]*$/i.test(text))

export const storedAddress = z.custom<Address>((text) => typeof text === 'string' && /^0x[0-9a-f]{40}$/i.test(text))

export const storedToken = z.object({ address: storedAddress, symbol: z.string(), name: z.string(), decimals: z.int() })

type FieldShapes<T> = { [Field in keyof T]?: z.ZodMiniType<T[Field], T[Field]> }

/** An object of which only the given fields are checked. Say why where it is used. */
export function storedObject<T extends object>(fields: FieldShapes<NoInfer<T>> = {}): z.ZodMiniType<T, T> {
  return z.object(fields as z.core.$ZodShape) as z.ZodMiniType as z.ZodMiniType<T, T>
}
