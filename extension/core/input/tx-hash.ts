import type { Hex } from 'viem'
import { InputError } from './errors.ts'
import { cleanField } from './field.ts'
import { hexDigits, requireDigitCount } from './hex.ts'

function fromExplorerLink(link: string): string {
  const hash = /[/?&#](?:txs?|txn|transactions?|(?:tx)?hash)[/=]([^/?&#]+)/i.exec(link)?.[1]
  if (hash) return hash
  if (/\/blocks?\//i.test(link)) throw new InputError('This link is to a block, not a transaction.')
  const found = link.match(/\b0x[\da-f]{40,}\b/gi)
  if (found?.length !== 1) throw new InputError("This link holds no transaction hash. Copy the transaction's own link.")
  return found[0]
}

/** A transaction hash, alone or in a block explorer's link, as lower-case hex with `0x`. */
export function parseTxHash(text: string): Hex {
  const clean = cleanField(text, 'transaction hash')
  const digits = hexDigits(clean.includes('/') ? fromExplorerLink(clean) : clean, 'transaction hash')
  if (digits.length === 40) throw new InputError('This is an address, not a transaction hash. A hash has 64 digits.')
  requireDigitCount(digits, 64, 'transaction hash')
  return `0x${digits.toLowerCase()}`
}
