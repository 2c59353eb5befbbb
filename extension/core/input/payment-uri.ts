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

/** `amount` is in the token's smallest unit. */
export type TokenRequest = { token: Address; to: Address; chainId: number | null; amount: bigint | null }

function parseUnits(text: string, unit: string): string {
  const [, whole = '', fraction = '', exponent = '0'] = /^\+?(\d*)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(text) ?? []
  const wei = whole || fraction ? scaleDecimal(whole, fraction, Number(exponent)) : 'fraction'
  if (wei === 'fraction') throw new InputError(`The link's value is not a whole number of ${unit}. Ask for a new link.`)
  if (wei === 'overflow') throw new InputError("The link's value is too large: no balance can hold it.")
  return wei.toString()
}

function parametersOf(query: string): [name: string, value: string][] {
  // A plus here is an exponent's sign, not a form's space.
  const parameters = new URLSearchParams(query.replaceAll('+', '%2B').replaceAll('&amp;', '&'))
  return Array.from(parameters, ([key, value]) => [key.trim().toLowerCase(), value])
}

function onlyOne<Value>(values: Value[], what: string): Value | null {
  if (new Set(values).size > 1) throw new InputError(`The link gives two different ${what}. Ask for a new link.`)
  return values[0] ?? null
}

function readValue(query: string, coin: string): string | null {
  const values: string[] = []
  for (const [name, value] of parametersOf(query)) {
    if (name === 'value') values.push(parseUnits(value, 'wei'))
    if (UNSUPPORTED.test(name)) {
      throw new InputError(
        `The link has a parameter "${name.slice(0, 16)}", which a plain ${coin} payment does not take.`,
      )
    }
  }
  return onlyOne(values, 'values')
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

/** An EIP-681 request for an ERC-20 transfer, or null if the text is something else. */
export function parseTokenLink(text: string): TokenRequest | null {
  const [, target = '', chain, call, query = ''] = LINK.exec(cleanField(text, 'address')) ?? []
  if (call?.toLowerCase() !== 'transfer') return null
  const [payees, amounts]: [Address[], bigint[]] = [[], []]
  for (const [name, value] of parametersOf(query)) {
    if (name === 'address') payees.push(parsePlainAddress(value))
    else if (name === 'uint256' || name === 'uint') amounts.push(BigInt(parseUnits(value, "the token's smallest unit")))
    else if (UNSUPPORTED.test(name) || (name === 'value' && parseUnits(value, 'wei') !== '0')) {
      throw new InputError(`The link has a parameter "${name.slice(0, 16)}", which a token payment does not take.`)
    }
  }
  const to = onlyOne(payees, 'recipients')
  if (!target || !to) throw new InputError(`The link names no ${target ? 'recipient' : 'token'}. Ask for a new link.`)
  return {
    token: parsePlainAddress(target),
    to,
    chainId: chain === undefined ? null : parseChainId(chain),
    amount: onlyOne(amounts, 'values'),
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

/** The reverse of `parseTokenLink`. */
export function formatTokenLink({ token, to, chainId, amount }: TokenRequest): string {
  const target = formatPaymentUri({ to: token, chainId })
  return `${target}/transfer?address=${to}${amount === null ? '' : `&uint256=${amount}`}`
}
