import { RpcRequestError, type Hex } from 'viem'
import { SchemeError } from '../../wasm/errors.ts'
import { TwofoldError } from '../protocol/errors.ts'

/** The node gave no usable answer, so nothing is known about what it did with the request. */
export class NodeUnavailableError extends TwofoldError {
  override name = 'NodeUnavailableError'
  constructor(host: string, what: string) {
    super(`The node at ${host} ${what}. Try again, or check the node under Networks.`)
  }
}

/** The node answered with a JSON-RPC error. Codes and texts differ between nodes: never decide on the code alone. */
export class NodeRefusedError extends TwofoldError {
  override name = 'NodeRefusedError'
  constructor(
    host: string,
    readonly reason: string,
    readonly code: number,
    readonly data?: Hex,
  ) {
    super(`The node at ${host} answered: ${reason}`)
  }
}

export class WrongChainError extends TwofoldError {
  override name = 'WrongChainError'
  constructor(expected: number, served: number) {
    super(`This network is chain ${expected}, but its node serves chain ${served}. Nothing was signed. Check the node.`)
  }
}

/** The first error of this class among `error` and its causes. viem wraps whatever a transport throws. */
export function findCause<T extends Error>(error: unknown, kind: abstract new (...args: never[]) => T): T | undefined {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof kind) return cause
  }
  return undefined
}

/** The node's own words if it answered with a JSON-RPC error, through our transport or through viem's. */
export function refusalOf(error: unknown): string | undefined {
  return findCause(error, NodeRefusedError)?.reason ?? findCause(error, RpcRequestError)?.details
}

/** Null if the node refuses the request. No answer at all is still an error. */
export async function unlessRefused<T>(request: Promise<T>): Promise<T | null> {
  try {
    return await request
  } catch (error) {
    if (refusalOf(error) === undefined) throw error
    return null
  }
}

/** A sentence for the user. viem's own long message is never used, since it quotes URLs and arguments. */
export function explain(error: unknown): string {
  const known = findCause(error, TwofoldError) ?? findCause(error, SchemeError)
  if (known) return known.message
  const { shortMessage } = (error ?? {}) as { shortMessage?: unknown }
  return typeof shortMessage === 'string'
    ? `The node's answer could not be used: ${shortMessage}`
    : `Something unexpected went wrong (${error instanceof Error ? error.name : 'unknown error'}).`
}
