// What the provider in the page, the content script and the background say to each other.

/**
 * DOM events, whose detail is `<number>:<JSON>`. Unlike `postMessage`, they cannot come from a frame of another origin.
 * An answer numbered 0 belongs to no request and only carries the state.
 */
export const REQUEST_EVENT = 'twofold:request'
export const ANSWER_EVENT = 'twofold:answer'

/** Each request has a port of its own, so each side learns at once when the other one is gone. */
export const PORT_NAME = 'dapp'
/** The background's hint that some site's state may differ now. It says nothing about any site. */
export const CHANGED = 'dapps.changed'

export const MAX_REQUEST_LENGTH = 1_000_000
export const MAX_IN_FLIGHT = 500

export const CODES = {
  rejected: 4001,
  unauthorized: 4100,
  unsupported: 4200,
  disconnected: 4900,
  unknownChain: 4902,
  unsupportedCapability: 5700,
  unsupportedChain: 5710,
  duplicateId: 5720,
  unknownBatch: 5730,
  batchTooLarge: 5740,
  noSuchBlock: -32000,
  busy: -32002,
  notSent: -32003,
  limit: -32005,
  invalidRequest: -32600,
  invalidParams: -32602,
  internal: -32603,
} as const

export interface PortRequest {
  /** Random, and the same when the request is sent again to a new worker. */
  id: string
  /** The page's `{ method, params }`, unparsed. */
  text: string
  /** Whether the user has just clicked or typed in the page. */
  gesture: boolean
  /** Whether an earlier worker may have had it. */
  again?: boolean
}

/** `waiting` says that the request is stored and waits for the user. `answer` is the JSON of an `Answer`. */
export type PortReply = { waiting: true } | { answer: string }

export interface SiteState {
  accounts: string[]
  chainId: string | null
}

export type RpcFailure = { code: number; message: string; data?: unknown }
export type Outcome = { result: unknown } | { error: RpcFailure }
export type Answer = Outcome & { state?: SiteState }

export function rpcError({ message, ...rest }: RpcFailure): Error {
  return Object.assign(new Error(message), rest)
}

export function send(type: string, number: number, json: string): void {
  dispatchEvent(new CustomEvent(type, { detail: `${number}:${json}` }))
}

export function receive(type: string, listener: (number: number, json: string) => void): void {
  addEventListener(type, (event) => {
    const { detail } = event as CustomEvent<unknown>
    const head = typeof detail === 'string' && /^(\d{1,15}):/.exec(detail)
    if (head) listener(Number(head[1]), head.input.slice(head[0].length))
  })
}

/** A version 4 UUID. `crypto.randomUUID` is missing on plain http pages. */
export function uuid(): string {
  const digits = crypto.getRandomValues(new Uint8Array(36))
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (kind, at: number) =>
    (kind === 'x' ? digits[at]! & 15 : 8 + (digits[at]! & 3)).toString(16),
  )
}
