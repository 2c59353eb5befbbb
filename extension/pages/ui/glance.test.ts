import fc from 'fast-check'
import { parseEther } from 'viem'
import { expect, it } from 'vitest'
import { parseAmount } from '../../core/input/amount.ts'
import { amountAtAGlance, dayOf } from './glance.ts'

it.each([
  ['0', '0'],
  ['0.000000000000000001', '<0.000001'],
  ['0.048115999', '0.048115'],
  ['0.99999', '0.9999'],
  ['10.98', '10.98'],
  ['999.999', '999.99'],
  ['1234567.891', '1\u202f234\u202f567.89'],
  ['2999999999', '2.99 billion'],
  ['2000000000000', '2 trillion'],
  ['1000000000000000', '>999 trillion'],
])('shows %s as %s', (exact, shown) => {
  expect(amountAtAGlance(parseEther(exact))).toBe(shown)
})

it('never shows more than there is, nor a thousandth less, in a form that pastes back', () => {
  const property = fc.property(fc.integer({ min: 0, max: 24 }), fc.bigInt(1n, 10n ** 33n), (decimals, seed) => {
    const unit = 10n ** BigInt(decimals)
    const value = unit / 10n + 1n + (seed % (unit * 10n ** BigInt(Number(seed % 9n))))
    const shown = parseAmount(amountAtAGlance(value, decimals), decimals)
    return shown <= value && (value - shown) * 1000n <= value
  })
  fc.assert(property, { seed: 1 })
})

it('names days by the calendar, and the year only if it is another', () => {
  const now = +new Date(2027, 0, 1, 0, 5)
  expect(dayOf(+new Date(2027, 0, 1, 0, 1), now)).toBe('Today')
  expect(dayOf(+new Date(2026, 11, 31, 23, 59), now)).toBe('Yesterday')
  expect(dayOf(+new Date(2026, 11, 30, 23, 59), now)).toContain('2026')
  expect(dayOf(+new Date(2027, 0, 1), +new Date(2027, 5, 1))).not.toContain('2027')
})
