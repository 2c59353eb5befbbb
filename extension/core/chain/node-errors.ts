import { isHex, RpcRequestError, type Hex } from 'viem'
import { SchemeError } from '../../../wasm/errors.ts'
import { TwofoldError } from '../base/errors.ts'

/** `server` is an HTTP 5xx. `behind` means that the node does not have the block that it was asked about. */
export type Trouble = 'limited' | 'timeout' | 'server' | 'unreachable' | 'behind' | 'other'

/** The node gave no usable answer, so nothing is known about what it did with the request. */
export class NodeUnavailableError extends TwofoldError {
  override name = 'NodeUnavailableError'
  constructor(
    host: string | null,
    what: string,
    readonly kind: Trouble = 'other',
  ) {
    const problem = `The node ${host ? `at ${host} ` : ''}${what}.`
    super(`${problem} Try again, or check the node under Networks.`)
    this.problem = problem
  }
}

/** For an answer that is older than another, or at odds with it. */
export function nodeIsBehind(): NodeUnavailableError {
  return new NodeUnavailableError(null, 'is behind the chain, or contradicts itself', 'behind')
}

/** The node answered with a JSON-RPC error, or HTTP 403. Codes and texts differ between nodes: never decide on the code alone. */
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

/**
 * What a contract reverted with, from the `data` of a node's error. geth, Erigon and Besu give the bytes. Nethermind
 * gives "Reverted 0x…", or "revert" if there are none. Hardhat and some gateways nest the bytes in an object.
 */
export function revertData(data: unknown, depth = 3): Hex | undefined {
  if (typeof data === 'string') {
    const bytes = data.replace(/^revert(ed)?:?\s*/i, '')
    if (bytes === '') return data === '' ? undefined : '0x'
    return isHex(bytes) ? bytes : undefined
  }
  if (typeof data !== 'object' || data === null || depth === 0) return undefined
  const { data: nested, originalError } = data as Record<string, unknown>
  return revertData(nested ?? originalError, depth - 1)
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
