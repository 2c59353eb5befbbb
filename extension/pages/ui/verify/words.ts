import type { NamedQuantity } from '../../../core/chain/movement.ts'
import type { ShownProtection, Transfer, VerifiedOperation } from '../../../core/chain/verify/index.ts'
import { PURPOSE_NAMES, purposeOf } from '../../../core/chain/verify/purpose.ts'
import { PROTECTIONS } from '../protection.ts'

/** A file shows only that something was signed, so nothing in it is called paid. */
export function titleOf(operation: VerifiedOperation, executed: boolean): string {
  const title = PURPOSE_NAMES[purposeOf(operation)]
  return executed ? title : `${title}, according to the file`
}

export function protectionName(protection: ShownProtection): string {
  return protection === 'other-verifier' ? 'Unknown verifier' : PROTECTIONS[protection].name
}

/** A token that tells no decimals is counted in its smallest unit. */
export function asPayment(transfer: Transfer): NamedQuantity {
  const { amount, contract, token, tokenId } = transfer
  const symbol = tokenId === undefined ? 'token units' : 'NFT'
  return { amount, tokenId, token: contract && (token ?? { address: contract, symbol, name: '', decimals: 0 }) }
}

export function dateOf(seconds: bigint): string {
  const date = new Date(Number(seconds) * 1000)
  // A file can name any number.
  if (Number.isNaN(date.getTime())) return `${seconds} seconds after 1970`
  return date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}
