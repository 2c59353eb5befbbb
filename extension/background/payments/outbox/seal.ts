import { zeroAddress } from 'viem'
import { toJson } from '../../../core/base/json.ts'
import { operationHash, scopeOf, type Operation } from '../../../core/protocol/operation.ts'
import type { Sealer } from '../../vault/guard.ts'
import type { OutboxContext } from './context.ts'
import type { Entry, Heading, QueuedEntry, Signing, Terms } from './entry.ts'

// A row lies outside the vault, since it is followed while the wallet is locked. Its seal shows that what it asks for is
// what the user confirmed. A seal cannot show that a row has not been put back to `queued`: see `mayStart`.

/** A row that could not start within this time is given up: it should not surprise the user days later. */
export const START_WITHIN_MS = 60 * 60_000

/** What a seal speaks for, in whatever state the row is. */
export type Sealed = Heading & Pick<Entry, 'request' | 'terms' | 'operation' | 'attempts'>

/** All that is fixed at Confirm. */
function confirmed(entry: Sealed): unknown[] {
  const { id, accountId, chainId, genesis, createdAt, origin, batchKey, summary, after, replaces } = entry
  const heading = [id, accountId, chainId, genesis, createdAt, origin, batchKey, summary, after, replaces]
  const { request, terms, operation } = entry
  const carried = request.type === 'foreign' && operation && operationHash(operation)
  return ['row', heading, request, terms, carried]
}

export function sealed({ seal }: Sealer, entry: QueuedEntry): QueuedEntry {
  return { ...entry, seal: seal(confirmed(entry)) }
}

function isSignedAs({ terms, device }: Operation, signing: Signing | undefined, paying: Terms | null): boolean {
  if (!terms || !signing) return !terms && !signing
  const slotOf = (change: Signing['slotChange']): unknown[] => [change?.kind, change && 'slot' in change && change.slot]
  return (
    toJson([!!device, terms.gas, terms.repayment, terms.payer, slotOf(terms.slotChange)]) ===
    toJson([signing.express, signing.gas, signing.repayment, paying?.payer ?? zeroAddress, slotOf(signing.slotChange)])
  )
}

/** False for a row that was changed, and for one that version 1 stored. */
export function isAuthentic({ fits }: Sealer, entry: Sealed): boolean {
  const { request, operation, chainId } = entry
  try {
    if (!fits(confirmed(entry), entry.seal)) return false
    // A plain transaction is signed again by whoever signed its last attempt.
    if (request.type === 'plain' && entry.attempts.some(({ payer }) => payer !== entry.terms?.payer)) return false
    if (request.type === 'foreign' || !operation) return true
    const scope = scopeOf(operation)
    return (
      request.type === 'operation' &&
      toJson([scope.chainId, scope.account, operation.action]) === toJson([chainId, request.account, request.action]) &&
      isSignedAs(operation, request.signing, entry.terms)
    )
  } catch {
    return false // Its operation cannot even be hashed.
  }
}

/** Notes that these rows wait for their signature, or that they must get none from now on. */
export async function admit({ admissions, now }: OutboxContext, ids: string[], spent = false): Promise<void> {
  await admissions.update((all) => ({
    ...Object.fromEntries(Object.entries(all).filter(([, { at }]) => now() - at <= START_WITHIN_MS)),
    ...Object.fromEntries(ids.map((id) => [id, { at: now(), spent }])),
  }))
}

/**
 * Whether a queued row was confirmed in this run of the browser, and has been neither signed nor dropped since. Nothing
 * on disk could vouch for that, since an older copy of it can be put back.
 */
export async function mayStart({ admissions }: OutboxContext, entry: QueuedEntry): Promise<boolean> {
  return (await admissions.get())[entry.id]?.spent === false
}
