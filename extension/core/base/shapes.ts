import { getAddress, type Hex } from 'viem'
import * as z from 'zod/mini'

// The pieces of the JSON files that the wallet reads.

export const hexShape = z.pipe(
  z.string().check(z.refine((text) => text.length % 2 === 0 && /^0x[0-9a-f]*$/i.test(text))),
  z.transform((text) => text.toLowerCase() as Hex),
)

export const wordShape = hexShape.check(z.refine((hex) => hex.length === 66))

export const addressShape = z.pipe(
  hexShape.check(z.refine((hex) => hex.length === 42)),
  z.transform((hex) => getAddress(hex)),
)

export const uint256Shape = z.pipe(
  z.string().check(z.refine((text) => /^\d{1,78}$/.test(text) && BigInt(text) < 2n ** 256n)),
  z.transform((text) => BigInt(text)),
)

export const countShape = z.int().check(z.nonnegative())

export const recoveryShape = z.object({ keysHash: wordShape, delay: z.uint32() })

export const keysShape = z.object({
  owner: addressShape,
  algorithm: z.string().check(z.maxLength(64)),
  mode: z.enum(['single', 'hybrid']),
  publicKey: hexShape,
  verifier: addressShape,
  verifierKeyHash: wordShape,
  ownerKind: z.optional(z.enum(['key', 'passkey', 'hardware'])),
  recovery: z.optional(recoveryShape),
})

export const firstKeysShape = z.extend(keysShape, { standsFor: z.optional(wordShape) })

/** Where a file first departs from its shape, such as `accounts.0.address`. It never holds a value. */
export function faultPath(error: z.core.$ZodError): string {
  return error.issues[0]?.path.join('.') || 'its top level'
}
