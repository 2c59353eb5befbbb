import { MAX_UINT256 } from './decimal.ts'
import { InputError } from './errors.ts'
import { cleanField } from './field.ts'

/** An NFT's id in decimal or `0x` hex, also as marketplaces show it: `#1,234`. */
export function parseTokenId(text: string): bigint {
  const id = cleanField(text, 'token id', 256).replace(/^# ?/, '')
  if (!/^(\d+|\d{1,3}([, ]\d{3})+|0x[\da-f]+)$/i.test(id)) {
    throw new InputError('The token id must be a whole number, in decimal or in hex with 0x. Copy all of it.')
  }
  const value = BigInt(id.replace(/[, ]/g, ''))
  if (value > MAX_UINT256) throw new InputError('The token id is too large: no token has it.')
  return value
}
