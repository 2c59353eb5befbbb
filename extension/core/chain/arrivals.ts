import { size, slice, toEventSelector, type Address, type Hex } from 'viem'
import { requestedMovement, type TokenMovement } from './movement-calls.ts'
import { loggedMovements } from './movement-logs.ts'
import type { Movement } from './movement.ts'
import type { SimulatedLog } from './simulate.ts'

// What signed token transfers came to. An account does not look at what a call returns, so a token can answer `false`
// in a transaction that succeeds. Only the token's own logs tell. Pure.

/** One call that asks a token to pay. `amount` is what was signed, which may be an NFT's id if no log tells. */
export interface Arrival extends TokenMovement {
  /** Its position among the calls. */
  call: number
  /** What the token reports as having reached `to`: 0 if it declined, and less than `amount` if it took a fee. */
  arrived: bigint
}

type Calls = readonly { to: Address; data: Hex }[]

const TRANSFER = toEventSelector('Transfer(address,address,uint256)')
/** By selector, the bytes of `transfer` and `transferFrom`. A token ignores more, such as a tag that a site appends. */
const CALL_BYTES: Record<string, number> = { '0xa9059cbb': 68, '0x23b872dd': 100 }

/** The payments that calls ask for, with nothing arrived. One of 0, or to its own sender, has nothing to move. */
export function askedOfTokens(sender: Address, calls: Calls): Arrival[] {
  return calls.flatMap(({ to, data }, call) => {
    const bytes = CALL_BYTES[data.slice(0, 10).toLowerCase()] ?? size(data)
    const asked = requestedMovement(sender, { to, data: data.slice(0, 2 + 2 * bytes) as Hex })
    return !asked || asked.amount === 0n || asked.from === asked.to ? [] : { call, ...asked, arrived: 0n }
  })
}

/** Early contracts such as CryptoKitties index no field of `Transfer`. */
function transfersIn({ address, topics, data }: SimulatedLog): Movement[] {
  if (topics.length !== 1 || topics[0] !== TRANSFER || size(data) !== 96)
    return loggedMovements({ address, topics, data })
  return loggedMovements({
    address,
    topics: [TRANSFER, slice(data, 0, 32), slice(data, 32, 64)],
    data: slice(data, 64),
  })
}

const pathOf = ({ contract, from, to }: Movement): string => contract + from + to
const byAmount = (a: { amount: bigint }, b: { amount: bigint }): number => Number(a.amount - b.amount)

/** Each reported transfer answers for one call at most. Anyone can make a token report one of 0, so those never do. */
export function matchTransfers(sender: Address, calls: Calls, transfers: readonly Movement[]): Arrival[] {
  const asked = askedOfTokens(sender, calls)
  const reported = transfers.filter(({ amount }) => amount > 0n)
  const unclaimed = new Set(reported)
  const byPath = new Map<string, Movement[]>()
  for (const transfer of reported) {
    if (!byPath.has(pathOf(transfer))) byPath.set(pathOf(transfer), [])
    byPath.get(pathOf(transfer))!.push(transfer)
  }
  const along = (path: string): Movement[] => (byPath.get(path) ?? []).filter((it) => unclaimed.has(it))
  const alike = (payment: Arrival): Movement[] => along(pathOf(payment)).filter((it) => it.tokenId === payment.tokenId)

  const rules: ((payment: Arrival) => Movement | undefined)[] = [
    (payment) => alike(payment).find(({ amount }) => amount === payment.amount),
    // An ERC-721's `transferFrom` has the id where an ERC-20's has the amount.
    (payment) =>
      along(pathOf(payment)).find(({ tokenId }) => payment.tokenId === undefined && tokenId === payment.amount),
    // The token kept a fee, or rounded.
    (payment) =>
      alike(payment)
        .sort(byAmount)
        .findLast(({ amount }) => amount < payment.amount),
    (payment) => alike(payment)[0],
    // The token took the whole amount itself, and passed on what its fee left.
    (payment) =>
      byPath.has(pathOf({ ...payment, to: payment.contract }))
        ? alike({ ...payment, from: payment.contract })[0]
        : undefined,
  ]
  const answers = new Map<Arrival, Movement>()
  // The smallest choose first, so that what is left of a small payment cannot pass for a large one that was declined.
  const inTurn = asked.toSorted(byAmount)
  for (const rule of rules) {
    for (const payment of inTurn.filter((it) => !answers.has(it))) {
      const answer = rule(payment)
      if (answer && unclaimed.delete(answer)) answers.set(payment, answer)
    }
  }

  return asked.map((payment) => {
    const answer = answers.get(payment)
    if (!answer) return payment
    const { amount, tokenId } = answer
    if (tokenId !== payment.tokenId) return { ...payment, amount, tokenId, arrived: amount }
    // Some tokens report the whole amount, and then their fee as a payment by the payee.
    const next = reported[reported.indexOf(answer) + 1]
    const isFee = next && unclaimed.has(next) && next.contract === payment.contract && next.from === payment.to
    return {
      ...payment,
      arrived: isFee && tokenId === undefined && next.amount < amount ? amount - next.amount : amount,
    }
  })
}

/** Compares the calls that `sender` made with the logs that followed them. */
export function arrivalsOf(sender: Address, calls: Calls, logs: readonly SimulatedLog[]): Arrival[] {
  return matchTransfers(sender, calls, logs.flatMap(transfersIn))
}

export const wasDeclined = ({ arrived }: Arrival): boolean => arrived === 0n
export const fellShort = ({ arrived, amount }: Arrival): boolean => arrived < amount

/** "A", "A and B", or the first three and how many more. */
export function namePayees(payments: readonly { to: Address }[]): string {
  const all = [...new Set(payments.map(({ to }) => to))]
  const named = all.length > 3 ? [...all.slice(0, 3), `${all.length - 3} more`] : all
  return new Intl.ListFormat('en-GB').format(named)
}
