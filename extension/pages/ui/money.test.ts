import fc from 'fast-check'
import { parseEther } from 'viem'
import { expect, it } from 'vitest'
import { formatMoney, worthAt } from './money.ts'

it.each([
  ['0', '$0.00'],
  ['0.009999', '<$0.01'],
  ['0.01', '$0.01'],
  ['999.995', '$1,000.00'],
  ['1234567.891', '$1,234,567.89'],
  ['-5', '−$5.00'],
])('shows %s dollars as %s', (usd, shown) => expect(formatMoney(parseEther(usd))).toBe(shown))

it('is never more than half a cent off, whatever the decimals and the size', () => {
  const sizes = [fc.bigInt(1n, 10n ** 12n), fc.bigInt(10n ** 16n, 10n ** 24n), fc.integer({ min: 0, max: 24 })] as const
  fc.assert(
    fc.property(...sizes, (units, usd, decimals) => {
      const shown = formatMoney(worthAt({ usd, decimals }, units * 10n ** BigInt(decimals)))
      const off = parseEther(shown.replace(/[$,]/g, '')) - units * usd
      expect(off < 0n ? -off : off).toBeLessThanOrEqual(5n * 10n ** 15n)
    }),
    { seed: 16 },
  )
})
