import type { Address, Hash } from 'viem'
import { callsOf } from '../../../core/protocol/operation.ts'
import type { EntryState } from '../views.ts'
import type { Entry } from './entry.ts'
import type { Cause } from './status.ts'

/** A site is given the hash of one of the first transactions. With this bound, a trace stays under 2.5 kB. */
const MAX_HASHES = 20

/** What a site may ask about its row. It takes the place of a row that leaves, and holds no calls and no signatures. */
export interface Trace {
  id: string
  origin: string
  batchKey: Hash | null
  chainId: number
  account: Address
  /** Those of its one call. A batch of several is shown as a call of the account to itself. */
  to: Address
  value: bigint
  state: EntryState
  cause: Cause | null
  /** The transaction that settled or reverted it. */
  hash: Hash | null
  /** The transactions that were sent for it, oldest first. */
  hashes: Hash[]
  nonce: bigint
}

/** Null unless a site asked for the row. */
export function traceOf(entry: Entry): Trace | null {
  const { id, origin, batchKey = null, chainId, request, state, cause, hash, attempts, operation } = entry
  if (origin === null || request.type !== 'operation') return null
  const { account } = request
  const [first, second] = callsOf(request.action)
  const { to, value } = first && !second ? first : { to: account, value: 0n }
  const hashes = attempts.map((attempt) => attempt.hash)
  return {
    id,
    origin,
    batchKey,
    chainId,
    account,
    to,
    value,
    state,
    cause,
    hash,
    hashes,
    nonce: operation?.nonce ?? 0n,
  }
}

/** The trace as it is kept once its row has left. A row that leaves unsigned is never signed. */
export function finalTrace(trace: Trace): Trace {
  const state = trace.state === 'queued' ? 'unsent' : trace.state
  return { ...trace, state, hashes: trace.hashes.slice(0, MAX_HASHES) }
}
