import { expect, it } from 'vitest'
import { coinsLeaving, repaymentOf } from './repayment.ts'

const step = (repayment, payments = []) => ({ payments, signing: { express: true, repayment } })
const plain = { payments: [{ token: null, amount: 1000n }] }
const fee = { expected: 10n }

it.each([
  ['the whole fee', { steps: [step(4n), step(6n)], fee }, { amount: 10n, covers: 'all' }],
  ['a part of it', { steps: [step(7n), plain], fee }, { amount: 7n, covers: 'part' }],
  ['nothing', { steps: [step(0n)], fee }, { amount: 0n, covers: 'none' }],
  ['an export', { steps: [step(7n)], fee: null }, { amount: 7n, covers: 'all' }],
  ['version 1', { steps: [plain], fee }, null],
  ['an operation from a file', { steps: [{ signing: { repayment: 0n, asSigned: true } }], fee }, null],
  ['a blocked review', { steps: [step(0n)], fee, blocker: { code: 'balance' } }, null],
])('tells the repayment of %s', (_, preview, expected) => {
  expect(repaymentOf(preview)).toEqual(expected)
})

it('counts the fee once in what leaves the account, and no token or plain transaction', () => {
  const payments = [
    { token: null, amount: 100n },
    { token: { symbol: 'COIN' }, amount: 5000n },
  ]
  expect(coinsLeaving([step(10n, payments), plain])).toBe(110n)
})
