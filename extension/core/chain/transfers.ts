import type { Address, Client } from 'viem'
import type { Call } from '../protocol/hashes.ts'
import type { OperationEvent, Recorded } from './events.ts'
import type { MinedLog } from './logs.ts'
import { requestedMovement, signedCoinMovements } from './movement-calls.ts'
import { loggedMovements } from './movement-logs.ts'
import { movementId, type Movement } from './movement.ts'
import { readCollection, readToken, type Token } from './tokens.ts'

/** The coin that the signed fields send or the chain reports as received, or tokens that a contract reports as moved. */
export interface Transfer extends Movement {
  /** What the contract says of itself, if it was asked and answered. */
  token?: Token
  /** False if something else in the same transaction could have caused it. */
  certain: boolean
}

/** Each lookup is several requests, and a stranger decides how many contracts report a transfer. */
const MAX_TOKENS_NAMED = 20

export function signedEthTransfers(operation: Recorded): Transfer[] {
  return signedCoinMovements(operation).map((movement) => ({ ...movement, certain: true }))
}

/** Tells whether a signed call asked for exactly this transfer. Each call answers for one. */
function requestMatcher(account: Address, calls: readonly Call[]): (movement: Movement) => boolean {
  const open = new Map<string, number>()
  for (const id of calls.flatMap((call) => requestedMovement(account, call) ?? []).map(movementId)) {
    open.set(id, (open.get(id) ?? 0) + 1)
  }
  return (movement) => {
    const { amount, tokenId } = movement
    // An ERC-721's `transferFrom` has the id where an ERC-20's has the amount.
    const asAmount =
      tokenId !== undefined && amount === 1n ? [{ ...movement, amount: tokenId, tokenId: undefined }] : []
    const id = [movement, ...asAmount].map(movementId).find((id) => open.get(id))
    if (id) open.set(id, open.get(id)! - 1)
    return id !== undefined
  }
}

/**
 * An operation's event comes before its calls, and nothing marks its end. If the transaction was sent `directly` to
 * the account or the factory, all that follows is the operation's. Otherwise whoever wrapped it may have added logs.
 */
export function transfersOf(operation: OperationEvent, laterLogs: readonly MinedLog[], directly: boolean): Transfer[] {
  const { account } = operation
  if (operation.kind === 'keyChange') return []
  const wasRequested = requestMatcher(account, operation.kind === 'batch' ? operation.calls : [])
  // Under EIP-7708 the chain logs the coin that leaves too, but the signed fields have told that already.
  const logged = laterLogs
    .flatMap(loggedMovements)
    .filter(({ from, to, contract }) => (from === account ? contract !== null : to === account))
    .map((transfer) => ({ ...transfer, certain: directly || wasRequested(transfer) }))
  return [...signedEthTransfers(operation), ...logged]
}

export type Named<T> = T & Pick<Transfer, 'token'>

/** Adds symbols and decimals. A token that does not answer stays nameless: that has no bearing on a verdict. */
export function tokenNamer(client: Client): <T extends Movement>(transfers: T[]) => Promise<Named<T>[]> {
  const known = new Map<string, Token | undefined>()
  return async (transfers) => {
    const withNames: Named<(typeof transfers)[number]>[] = []
    for (const transfer of transfers) {
      const { contract, tokenId } = transfer
      const id = `${contract}/${tokenId === undefined}`
      if (contract && !known.has(id) && known.size < MAX_TOKENS_NAMED) {
        const read = tokenId === undefined ? readToken : readCollection
        known.set(id, await read(client, contract).catch(() => undefined))
      }
      const token = known.get(id)
      withNames.push(token ? { ...transfer, token } : transfer)
    }
    return withNames
  }
}
