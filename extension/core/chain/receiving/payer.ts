import type { Protection } from '../../protocol/choice.ts'
import { worst } from '../verify/checks.ts'
import type { OperationVerifier } from '../verify/transaction.ts'
import type { ShownProtection } from '../verify/types.ts'
import type { Credit } from './credits.ts'
import type { ReceivedPayment, Refusal, Unknown } from './types.ts'

/** Under an unknown verifier the chain may check nothing, and the signature is checked here, as for Anchored keys. */
const RANKS: Record<ShownProtection, number> = { classical: 0, anchored: 1, 'other-verifier': 1, enforced: 2 }

const KEYS: Record<ShownProtection, string> = {
  classical: 'Classical keys',
  anchored: 'Anchored keys',
  'other-verifier': 'keys with an unknown verifier',
  enforced: 'Enforced keys',
}

/** Checks who signed for a credit. `flaw` is null if the signatures are valid and the keys protect enough. */
export async function judgePayer(
  verify: OperationVerifier,
  { event, ...credit }: Credit,
  least: Protection,
): Promise<{ payment: ReceivedPayment; flaw: Refusal | Unknown | null }> {
  const { checks, protection } = (await verify([event]))[0]!
  const payment = { ...credit, protection }
  const check = worst(checks)
  // The account computed that hash itself, with the id of the chain that it is on.
  if (checks.some(({ id, status }) => id === 'hash' && status === 'failed')) {
    const summary = 'The payment was not signed for the chain that the node claims to serve. Check the node.'
    return { payment, flaw: { status: 'unknown', reason: 'wrong-chain', summary } }
  }
  if (check?.status === 'failed') {
    const summary = `The funds arrived, but may be stolen: a check failed. ${check.name}: ${check.detail}`
    return { payment, flaw: { status: 'refused', reason: 'invalid', summary } }
  }
  if (check || !protection) {
    const summary = `The payer's signatures could not be checked. ${check?.detail ?? ''}`
    return { payment, flaw: { status: 'unknown', reason: 'unchecked', summary } }
  }
  if (RANKS[protection] >= RANKS[least]) return { payment, flaw: null }
  const summary = `The funds arrived, but from an account that has ${KEYS[protection]}, and not ${KEYS[least]}.`
  return { payment, flaw: { status: 'refused', reason: 'protection', summary } }
}
