import { maxUint256, type Address, type Hex } from 'viem'
import * as z from 'zod/mini'
import { addressShape, hexShape } from '../../core/base/shapes.ts'
import { parseChainId } from '../../core/input/chain-id.ts'
import { attempt } from '../../core/input/errors.ts'
import { isJsonObject } from '../../core/input/json-object.ts'
import { invalid } from './errors.ts'

// Readers for the values in a request. Each names the field that it refuses.

export type Fields = Record<string, unknown>

export const isAbsent = (value: unknown): value is null | undefined => value === null || value === undefined

export const isAddressText = (value: unknown): value is Address => addressShape.safeParse(value).success
export const isBytes = (value: unknown): value is Hex => hexShape.safeParse(value).success

function reader<T>(shape: z.ZodMiniType<T>, expected: string): (value: unknown, field: string) => T {
  return (value, field) => {
    const result = shape.safeParse(value)
    if (!result.success) throw invalid(field, `must be ${expected}`)
    return result.data
  }
}

/** Zero if absent. Digits without 0x are refused, since wallets disagree on whether they are hex. */
const quantityShape = z.union([
  z.pipe(
    z.literal([undefined, null, '', '0', '0x']),
    z.transform(() => 0n),
  ),
  z.pipe(
    z.union([z.string().check(z.regex(/^0x[\da-f]{1,128}$/i)), z.int()]),
    z.coerce.bigint<string | number>().check(z.gte(0n), z.lte(maxUint256)),
  ),
])

const chainIdShape = z.pipe(
  z.transform((value) => attempt(() => parseChainId(value))),
  z.number(),
)

// `z.record` would copy the object and drop a field named __proto__, which typed data may sign.
export const readObject = reader(z.custom<Fields>(isJsonObject), 'an object')
export const readList = reader(z.array(z.unknown()), 'an array')
/** In any letter case: a program wrote it, so a checksum would catch no slip. */
export const readAddress = reader(addressShape, 'an address: 0x and 40 hex digits')
export const readBytes = reader(hexShape, 'bytes: 0x and an even number of hex digits')
export const readQuantity = reader(quantityShape, 'a hex quantity below 2^256, such as 0x2a')
export const readChainId = reader(chainIdShape, 'a chain id, such as 0x7a69')
