import type { Address } from 'viem'

// Finds an ENS name in a field. Only the background normalises it (ENSIP-15), since that takes large tables.

const LIMIT = 1024
/** Spaces, quotes and marks of direction. The other invisible characters stay, since a joiner is a part of an emoji. */
const WRAPPING =
  /^[\s"'`«»‘’‚“”„\u200b\u200e\u200f\u202a-\u202c\u2066-\u2069]+|[\s"'`«»‘’‚“”„\u200b\u200e\u200f\u202a-\u202c\u2066-\u2069]+$/g
const NAME = String.raw`(?:[^\s:/@?&#%.]+\.)+[^\s:/@?&#%.\d][^\s:/@?&#%.]+`

/** EIP-681 lets a link begin with "pay-", and so may a name. Such a link has two readings, and is not taken. */
const PLACES = [
  String.raw`^(ethereum: ?(?://)?)(?!pay-)(${NAME})([@?].*|)$`,
  String.raw`^(ethereum:[^?]*\?(?:.*&)?address=)(${NAME})(&.*|)$`,
  String.raw`^(?!ethereum:|https?:)((?:eip155:[^:]*|[a-z][\w-]*): ?|)(${NAME})()$`,
].map((pattern) => new RegExp(pattern, 'i'))

export interface FoundName {
  /** As it was typed. */
  name: string
  /** The field with an address in the place of the name, for the readers of addresses and links. */
  withAddress(address: Address): string
}

/** A name that stands alone, after a chain prefix, or as the payee of a payment link. */
export function findName(text: string): FoundName | null {
  if (text.length > LIMIT) return null
  const bare = text.replace(WRAPPING, '')
  const [, before, name, after] = PLACES.map((place) => place.exec(bare)).find(Boolean) ?? []
  return name ? { name, withAddress: (address) => `${before}${address}${after}` } : null
}
