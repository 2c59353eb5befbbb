import { expect, it } from 'vitest'
import { seededRandom } from '../../research/base/random.ts'
import { matchPayments, sumOf } from './matching.ts'
import { withoutSpent } from './request-store.ts'

const at = (block: number) => ({ block: BigInt(block), time: block, balance: 0n, nonce: 0n })
const request = (id, amount, block = 0, rest = {}) => ({
  id,
  amount,
  token: null,
  label: '',
  opened: at(block),
  earlier: [],
  ...rest,
})
const payment = (amount, block, message = '') => ({
  amount,
  token: null,
  block: BigInt(block),
  message,
  record: { hash: `0x${block}`, time: block },
})
const amounts = (matched) => Object.fromEntries([...matched].map(([id, all]) => [id, all.map(({ amount }) => amount)]))

it('goes by the message, then by the amount, then by age, and says when it guesses', () => {
  const requests = [request('a', 10n), request('b', 30n), request('c', 10n, 0, { label: 'Rent' })]
  const matched = matchPayments(requests, [
    payment(10n, 1, ' rent'),
    payment(25n, 2),
    payment(5n, 3),
    payment(10n, 4),
    payment(10n, 5),
  ])
  expect(amounts(matched)).toEqual({ a: [10n], b: [25n, 5n], c: [10n] })
  expect([...matched.values()].flat().map(({ isGuess }) => isGuess)).toEqual([false, true, false, false])
})

it('does not count an earlier payment that a reorg mined again, and counts a later one in a lower block', () => {
  const requests = [request('a', 10n, 5, { earlier: ['0x6'] })]
  const lower = { ...payment(4n, 4), record: { hash: '0x4', time: 9 } }
  expect(amounts(matchPayments(requests, [payment(10n, 6), payment(3n, 5), lower]))).toEqual({ a: [4n] })
})

it('counts no payment twice, and moves none when more come or a request is removed', () => {
  const random = seededRandom(7)
  const upTo = (most) => 1 + Math.floor(random() * most)
  for (let run = 0; run < 200; run++) {
    const requests = Array.from({ length: 6 }, (_, id) => {
      const block = upTo(20)
      return request(id, BigInt(upTo(6)), block, random() < 0.5 ? { removed: at(block + upTo(6)) } : {})
    })
    const payments = Array.from({ length: 25 }, (_, i) => payment(BigInt(upTo(4)), i + 1))
    const [early, all] = [matchPayments(requests, payments.slice(0, 12)), matchPayments(requests, payments)]
    const hashes = [...all.values()].flat().map(({ record }) => record.hash)
    expect(new Set(hashes).size).toBe(hashes.length)
    const pruned = matchPayments(withoutSpent(requests), payments)
    for (const { id, amount, removed } of requests) {
      expect(all.get(id).slice(0, early.get(id).length)).toEqual(early.get(id))
      expect(sumOf(all.get(id).slice(0, -1))).toBeLessThan(amount)
      if (!removed) expect(pruned.get(id)).toEqual(all.get(id))
    }
  }
})
