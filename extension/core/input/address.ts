import type { Address } from 'viem'
import { parseChainId } from './chain-id.ts'
import { chainIdByName } from './chain-names.ts'
import { InputError } from './errors.ts'
import { cleanField } from './field.ts'
import { parsePaymentUri, parseTokenLink } from './payment-uri.ts'
import { parsePlainAddress } from './plain-address.ts'

/** `chainId` and `value` (in wei) are null unless the text names them. */
export type Recipient = { to: Address; chainId: number | null; value: bigint | null }

/** An address, alone, after a chain prefix (EIP-3770, CAIP-10) or in a payment link. The caller checks the chain. */
export function parseRecipient(text: string, coin = 'ETH'): Recipient {
  const clean = cleanField(text, 'address')
  if (/^ethereum:/i.test(clean)) {
    const { to, chainId, value } = parsePaymentUri(clean, coin)
    return { to, chainId, value: value === null ? null : BigInt(value) }
  }
  if (/^https?:/i.test(clean)) throw new InputError('This is a web link, not an address. Paste the address alone.')

  const [, id, name, rest = clean] = /^(?:eip155:([^:]*)|([a-z][\w-]*)): ?(.+)$/i.exec(clean) ?? []
  const chainId = id !== undefined ? parseChainId(id) : name ? chainIdByName(name) : null
  if (chainId === undefined) {
    throw new InputError(
      'The prefix before the colon names no network that Twofold knows. Check the network, then remove the prefix.',
    )
  }
  return { to: parsePlainAddress(rest), chainId, value: null }
}

/** What a link asks for: a `token`, or the coin if that is null, and perhaps an amount in its smallest unit. */
export type Asked = { token: Address | null; amount: bigint | null }

/** The same as `parseRecipient`, for a field that also takes token links. `asked` is null if no asset is named. */
export function parsePayee(text: string, coin = 'ETH'): { to: Address; chainId: number | null; asked: Asked | null } {
  const link = parseTokenLink(text)
  if (link) return { to: link.to, chainId: link.chainId, asked: { token: link.token, amount: link.amount } }
  const { to, chainId, value } = parseRecipient(text, coin)
  return { to, chainId, asked: value === null ? null : { token: null, amount: value } }
}

/** The checksummed address alone. Where money is sent, use `parseRecipient`, which keeps the chain. */
export function parseAddress(text: string): Address {
  return parseRecipient(text).to
}
