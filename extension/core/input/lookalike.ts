import type { Address } from 'viem'

const DIGITS = 40
/** Two unrelated addresses share this many digits at their ends about once in 35 million pairs. */
const SUSPICIOUS = 7

function sharedEnds(a: string, b: string): number {
  let first = 0
  let last = 0
  while (first < DIGITS && a[first] === b[first]) first++
  while (last < DIGITS && a[DIGITS - 1 - last] === b[DIGITS - 1 - last]) last++
  // Many honest contracts are mined to start with zeros, so those count for no more than a shortened address shows.
  const zeros = Math.min(first, a.search(/[^0]|$/))
  return first + last - Math.max(zeros - 4, 0)
}

/** The known address that `address` most resembles at its ends, where people check. Null if it is itself known. */
export function findLookalike(address: Address, known: readonly Address[]): Address | null {
  const digits = address.slice(2).toLowerCase()
  let closest: Address | null = null
  let best = SUSPICIOUS - 1
  for (const candidate of known) {
    const other = candidate.slice(2).toLowerCase()
    if (other === digits) return null
    const shared = sharedEnds(digits, other)
    if (shared > best) [closest, best] = [candidate, shared]
  }
  return closest
}
