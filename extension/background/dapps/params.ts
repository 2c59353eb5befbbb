import { getAddress, maxUint256, type Address, type Hex } from 'viem'
import { parseChainId } from '../../core/input/chain-id.ts'
import { attempt, InputError } from '../../core/input/errors.ts'
import { invalid } from './errors.ts'

// Readers for the values in a request. Each names the field that it refuses.

export type Fields = Record<string, unknown>

export const isAbsent = (value: unknown): value is null | undefined => value === null || value === undefined

export function isAddressText(value: unknown): value is Address {
  return typeof value === 'string' && /^0x[\da-f]{40}$/i.test(value)
}

export function isBytes(value: unknown): value is Hex {
  return typeof value === 'string' && value.length % 2 === 0 && /^0x[\da-f]*$/i.test(value)
}

export function readObject(value: unknown, field: string): Fields {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw invalid(field, 'must be an object')
  return value as Fields
}

export function readList(value: unknown, field: string): unknown[] {
  if (!Array.isArray(value)) throw invalid(field, 'must be an array')
  return value
}

/** In any letter case: a program wrote it, so a checksum would catch no slip. */
export function readAddress(value: unknown, field: string): Address {
  if (!isAddressText(value)) throw invalid(field, 'must be an address: 0x and 40 hex digits')
  return getAddress(value.toLowerCase())
}

export function readBytes(value: unknown, field: string): Hex {
  if (!isBytes(value)) throw invalid(field, 'must be bytes: 0x and an even number of hex digits')
  return value.toLowerCase() as Hex
}

/** Zero if absent. Digits without 0x are refused, since wallets disagree on whether they are hex. */
export function readQuantity(value: unknown, field: string): bigint {
  if (isAbsent(value) || value === '' || value === '0' || value === '0x') return 0n
  const readable = typeof value === 'string' ? /^0x[\da-f]{1,128}$/i.test(value) : Number.isSafeInteger(value)
  const quantity = readable ? BigInt(value as string | number) : -1n
  if (quantity < 0n || quantity > maxUint256) throw invalid(field, 'must be a hex quantity below 2^256, such as 0x2a')
  return quantity
}

export function readChainId(value: unknown, field: string): number {
  const chainId = attempt(() => parseChainId(value))
  if (chainId instanceof InputError) throw invalid(field, 'must be a chain id, such as 0x7a69')
  return chainId
}
