import { getAddress, type Address, type Hex } from 'viem'
import type { AccountNote, Recorded } from '../protocol/records.ts'
import type { Movement } from './movement.ts'
import { tokenRequest } from './token-calls.ts'

// Movements as signed fields and calls ask for them. Pure.

export type TokenMovement = Movement & { contract: Address }

/** The coin that an operation sends. It moves whenever the operation is executed. */
export function signedCoinMovements(operation: Recorded): Movement[] {
  const coin = (to: Address, amount: bigint): Movement => ({ from: operation.account, to, amount, contract: null })
  if (operation.kind === 'transfer') return [coin(operation.receiver, operation.amount)]
  if (operation.kind !== 'batch') return []
  return operation.calls.filter(({ value }) => value > 0n).map(({ to, value }) => coin(to, value))
}

/**
 * What an executed operation repaid: the signed amount, unless the account's `notes` say less. It goes to the zero
 * address if it was for whoever submitted. Null if none was signed.
 */
export function repaymentOf({ account, nonce, terms }: Recorded, notes: readonly AccountNote[]): Movement | null {
  if (!terms?.repayment) return null
  const short = notes.filter((note) => note.kind === 'repaymentShort').find((note) => note.nonce === nonce)
  return { kind: 'repayment', from: account, to: terms.payer, amount: short?.paid ?? terms.repayment, contract: null }
}

/** What a call by `sender` asks a token to move. `amount` may be an id, since ERC-20 and ERC-721 spell one call alike. */
export function requestedMovement(sender: Address, call: { to: Address; data: Hex }): TokenMovement | null {
  const request = tokenRequest(call.data)
  if (request?.kind !== 'transfer') return null
  const { from = getAddress(sender), to, amount, tokenId } = request
  return { contract: getAddress(call.to), from, to, amount, tokenId }
}
