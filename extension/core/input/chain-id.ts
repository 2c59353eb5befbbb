import { InputError } from './errors.ts'

/** A chain id given as a number, a bigint, or decimal or `0x` text. */
export function parseChainId(input: unknown): number {
  const readable =
    typeof input === 'number' ||
    typeof input === 'bigint' ||
    (typeof input === 'string' && /^(\d{1,78}|0x[\da-f]{1,64})$/i.test(input.trim()))
  const id = readable ? Number(input) : NaN
  if (Number.isSafeInteger(id) && id > 0) return id
  throw new InputError('The chain id must be a whole number from 1 to 2^53 - 1, such as 31337 or 0x7a69.')
}
