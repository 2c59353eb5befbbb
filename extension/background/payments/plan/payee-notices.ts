import type { Address } from 'viem'
import type { Summary } from '../views.ts'
import { blocker, join, warning, willFail, type Findings, type Situation } from './plan.ts'

type Payments = Summary['payments']

/** The name is stored with the payment, 500 times at most. */
const NAME_LIMIT = 64
/** How many cases one warning spells out. */
const LISTED = 3

/** A name from a list is a stranger's text, which the screens show as such. */
export function shortName(name: string): string {
  const letters = [...name.slice(0, 4 * NAME_LIMIT).trim()]
  return letters.length > NAME_LIMIT ? `${letters.slice(0, NAME_LIMIT - 1).join('')}…` : letters.join('')
}

function who({ to, name }: Payments[number]): string {
  return name ? `${to}, “${name}”` : to
}

/** What a notice calls each payment, by its place in the whole list. */
export function paymentNames(payments: Payments): string[] {
  return payments.map((payment, i) => `Payment ${i + 1} of ${payments.length} (to ${who(payment)})`)
}

function listed(cases: string[], separator: string): string {
  const more = cases.length > LISTED ? [`and ${cases.length - LISTED} more`] : []
  return [...cases.slice(0, LISTED), ...more].join(separator)
}

/** Names the rows that cannot be paid, and those that are seldom meant: repeated payees and zero amounts. */
export function checkRows({ account }: Situation, payments: Payments): Findings {
  const found: Findings[] = []
  const names = paymentNames(payments)
  const places = new Map<Address, number[]>()
  for (const [i, { to, token }] of payments.entries()) {
    places.set(to, [...(places.get(to) ?? []), i + 1])
    if (to === account.address) found.push(willFail('the recipient is this account itself', names[i]))
    if (to === token?.address) {
      const text = `${names[i]} goes to the token's own contract. What is sent there is lost.`
      found.push(blocker({ code: 'other', text }))
    }
  }
  const repeated = [...places.values()]
    .filter((all) => all.length > 1)
    .map((all) => `payments ${listed(all.map(String), ', ')} go to ${who(payments[all[0]! - 1]!)}`)
  if (repeated.length > 0) {
    const text = `The list repeats ${repeated.length === 1 ? 'a payee' : `${repeated.length} payees`}: ${listed(repeated, '; ')}. Every row is paid.`
    found.push(warning({ code: 'other', text }))
  }
  const zeros = payments.flatMap((payment, i) => (payment.amount === 0n ? `payment ${i + 1} to ${who(payment)}` : []))
  if (zeros.length > 0) {
    const text = `The amount is zero in ${listed(zeros, '; ')}. Such a row pays nothing, and still costs gas.`
    found.push(warning({ code: 'other', text }))
  }
  return join(...found)
}
