import { size } from 'viem'
import * as z from 'zod/mini'
import { addressShape, hexShape } from '../base/shapes.ts'
import type { OutsideOwner } from './outside-owner.ts'

// It stands apart from its type, which the library's types import, and they must not need zod.

const bytes = (least: number, most = least): typeof hexShape =>
  hexShape.check(z.refine((hex) => size(hex) >= least && size(hex) <= most))

export const outsideOwnerShape: z.ZodMiniType<OutsideOwner> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('passkey'), point: bytes(64), credentialId: z.optional(bytes(1, 1023)) }),
  z.object({
    kind: z.literal('hardware'),
    address: addressShape,
    path: z.optional(z.string().check(z.regex(/^m(\/\d{1,10}'?){1,10}$/))),
    fingerprint: z.optional(bytes(4)),
  }),
])
