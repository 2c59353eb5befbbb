import { RpcError } from '../../../background/dapps/errors.ts'
import { DamagedDataError } from '../../../background/vault/format.ts'
import { StorageError } from '../../../background/vault/storage.ts'
import { explain, findCause, NodeUnavailableError } from '../../../core/chain/node-errors.ts'
import { CODES } from '../../../provider/wire.ts'

/** The wallet's words for an error, without its advice about browsers and screens. */
export function problemOf(error: unknown): string {
  const storage = findCause(error, StorageError)
  if (storage) return `The store cannot be written (${rootOf(storage).message}).`
  const damage = findCause(error, DamagedDataError)
  if (damage) return `What the store holds of ${damage.what} is damaged. Nothing was overwritten.`
  const outage = findCause(error, NodeUnavailableError)
  if (outage) return outage.problem!
  // An error of Node's file system names the path and the cause, and holds no secret.
  return error instanceof Error && 'syscall' in error ? `The store failed (${error.message}).` : explain(error)
}

function rootOf(error: Error): Error {
  return error.cause instanceof Error ? rootOf(error.cause) : error
}

/** Libraries neither retry after this code nor try another method. */
export function notSent(message: string, cause?: unknown, data?: { unpaid: boolean }): RpcError {
  return Object.assign(new RpcError(CODES.notSent, message, data), { cause })
}

export function asRpcError(error: unknown): RpcError {
  return findCause(error, RpcError) ?? Object.assign(new RpcError(CODES.internal, problemOf(error)), { cause: error })
}
