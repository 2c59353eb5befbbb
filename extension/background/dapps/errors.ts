import { TwofoldError } from '../../core/base/errors.ts'
import { findCause } from '../../core/chain/node-errors.ts'
import { CODES, type Outcome } from '../../provider/wire.ts'

/** The only kind of error whose words reach a page. Others may name the node or the fee address. */
export class RpcError extends TwofoldError {
  override name = 'RpcError'
  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message)
  }
}

export function invalid(field: string, problem: string): RpcError {
  return new RpcError(CODES.invalidParams, `${field.slice(0, 200)} ${problem}.`)
}

export function failure(code: number, message: string): Outcome {
  return { error: { code, message } }
}

export const REJECTED = failure(CODES.rejected, 'The user rejected the request.')
export const NOT_CONNECTED = 'This account is not connected to this site. Call eth_requestAccounts first.'

export function outcomeOfError(error: unknown): Outcome {
  const known = findCause(error, RpcError)
  if (!known) return failure(CODES.internal, 'Twofold could not answer this request.')
  return { error: { code: known.code, message: known.message, data: known.data } }
}
