import type { Address } from 'viem'
import { parseChainId } from './chain-id.ts'
import { scaleDecimal } from './decimal.ts'
import { InputError } from './errors.ts'
import { cleanField } from './field.ts'
import { parsePlainAddress } from './plain-address.ts'

/** `value` is wei in decimal digits. */
export type PaymentRequest = { to: Address; chainId: number | null; value: string | null }

const LINK = /^ethereum: ?(?:\/\/)?(?:pay-)?([^@/?#]*)(?:@([^/?#]*))?(?:\/([^?#]*))?(?:\?([^#]*))?(?:#.*)?$/i
/** Parameters that change what is asked for, so that ignoring one would make another payment. */
const UNSUPPORTED = /^(amount|data|chain_?id|address|token|contractaddress|u?int\d*|bytes\d*)$/

function parseWei(text: string): string {
  const [, whole = '', fraction = '', exponent = '0'] = /^\+?(\d*)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(text) ?? []
  const wei = whole || fraction ? scaleDecimal(whole, fraction, Number(exponent)) : 'fraction'
  if (wei === 'fraction') throw new InputError("The link's value is not a whole number of wei. Ask for a new link.")
  if (wei === 'overflow') throw new InputError("The link's value is too large: no balance can hold it.")
  return wei.toString()
}

function readValue(query: string, coin: string): string | null {
  const values: string[] = []
  // A plus here is an exponent's sign, not a form's space.
  for (const [key, value] of new URLSearchParams(query.replaceAll('+', '%2B').replaceAll('&amp;', '&'))) {
    const name = key.trim().toLowerCase()
    if (name === 'value') values.push(parseWei(value))
    if (UNSUPPORTED.test(name)) {
      throw new InputError(
        `The link has a parameter "${name.slice(0, 16)}", which a plain ${coin} payment does not take.`,
      )
    }
  }
  if (new Set(values).size > 1) throw new InputError('The link gives two different values. Ask for a new link.')
  return values[0] ?? null
}

/** An EIP-681 request for the chain's own coin, which errors call `coin`. Its gas suggestions are ignored. */
export function parsePaymentUri(text: string, coin = 'ETH'): PaymentRequest {
  const match = LINK.exec(cleanField(text, 'payment link'))
  if (!match) throw new InputError('This is not a payment link: it must start with "ethereum:".')
  const [, target = '', chain, call, query = ''] = match
  const payment = coin === 'ETH' ? 'an ETH payment' : `a payment in ${coin}`
  if (call?.toLowerCase() === 'transfer') throw new InputError(`This link is a token transfer, not ${payment}.`)
  if (call) throw new InputError(`This link is a contract call, not ${payment}.`)
  if (!target) throw new InputError('The payment link has no address.')
  return {
    to: parsePlainAddress(target),
    chainId: chain === undefined ? null : parseChainId(chain),
    value: readValue(query, coin),
  }
}

export function formatPaymentUri(request: {
  to: Address
  chainId?: number | null
  value?: bigint | string | null
}): string {
  const { to, chainId, value } = request
  return `ethereum:${to}${chainId == null ? '' : `@${chainId}`}${value == null ? '' : `?value=${value}`}`
}
