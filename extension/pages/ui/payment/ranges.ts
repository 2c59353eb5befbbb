import type { Summary } from '../../../background/api/views.ts'

/** Which payments of a split list each step holds, counted from 1. */
export function paymentRanges(steps: readonly Pick<Summary, 'payments'>[]): string[] {
  let last = 0
  return steps.map(({ payments }) => {
    const first = last + 1
    last += payments.length
    return first === last ? `payment ${first}` : `payments ${first} to ${last}`
  })
}
