import { size } from 'viem'
import * as z from 'zod/mini'
import { LMS } from '../../../wasm/schemes.ts'
import { addressShape, countShape, hexShape, uint256Shape, wordShape } from '../base/shapes.ts'
import { DEVICE_SLOTS } from './device.ts'

// What version 2 adds to an operation, as files have it.

const slot = countShape.check(z.lt(DEVICE_SLOTS))

export const termsShape = z.object({
  epoch: countShape,
  gas: uint256Shape,
  repayment: uint256Shape,
  payer: addressShape,
  slotChange: z.optional(
    z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('register'), slot, keyHash: wordShape }),
      z.object({ kind: z.literal('revoke'), slot }),
      z.object({ kind: z.literal('close') }),
      z.object({ kind: z.literal('open') }),
    ]),
  ),
})

export const deviceShape = z.object({
  slot,
  publicKey: hexShape.check(z.refine((hex) => size(hex) === LMS.publicKeyLength)),
})
