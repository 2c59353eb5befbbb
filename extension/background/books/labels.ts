import type { Dealing, Moved } from './dealings.ts'
import type { Note } from './journal.ts'
import type { PaymentRequestView } from './views.ts'
import type { Address } from 'viem'

/** The labels that payee lists gave to what was sent, and requests to what was received. */
export function labelsOf(
  dealings: ReadonlyMap<string, Dealing>,
  notes: readonly Note[],
  requests: readonly (PaymentRequestView & { to: Address })[],
): Map<Moved, string> {
  const labels = new Map<Moved, string>()
  const free = (hash: string | null | undefined): Moved[] =>
    dealings.get(hash ?? '')?.movements.filter((movement) => !movement.kind && !labels.has(movement)) ?? []

  // A list may name one address twice, so its labels are given out in order. A token's fee changes the amount.
  for (const { paidBy, payees } of notes) {
    for (const { to, label } of payees) {
      const movement = free(paidBy).find((it) => it.to === to)
      if (movement) labels.set(movement, label)
    }
  }
  for (const { to, token, label, payments } of requests) {
    for (const { amount, record } of payments) {
      const isIt = (it: Moved): boolean =>
        it.to === to && it.amount === amount && it.contract === (token?.address ?? null)
      const movement = free(record?.hash).find(isIt)
      if (movement) labels.set(movement, label)
    }
  }
  return labels
}
