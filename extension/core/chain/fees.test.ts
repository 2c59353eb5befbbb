import fc from 'fast-check'
import { expect, it } from 'vitest'
import { outbids, replacementFees } from './fees.ts'

const price = fc.oneof(fc.bigInt(0n, 20n), fc.bigInt(0n, 10n ** 13n))
const fees = fc
  .tuple(fc.constantFrom('eip1559', 'legacy'), price, price)
  .map(([type, tip, base]) => ({ type, maxPrice: tip + base, tip: type === 'legacy' ? tip + base : tip }))

it('replaces with fees that are a tenth higher in both fields, and never below the market', () => {
  const property = fc.property(fees, fees, (current, earlier) => {
    const next = replacementFees(current, earlier)
    for (const field of ['maxPrice', 'tip']) {
      expect(next[field]).toBeGreaterThan(earlier[field])
      expect(next[field] * 10n).toBeGreaterThanOrEqual(earlier[field] * 11n)
      expect(next[field]).toBeGreaterThanOrEqual(current[field])
    }
    expect(next.tip).toBeLessThanOrEqual(next.maxPrice)
    expect([outbids(next, earlier), outbids(earlier, earlier)]).toEqual([true, false])
  })
  fc.assert(property, { seed: 1559, numRuns: 500 })
})
