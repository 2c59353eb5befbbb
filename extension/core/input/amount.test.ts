import fc from 'fast-check'
import { formatUnits, maxUint256, parseEther } from 'viem'
import { describe, expect, it } from 'vitest'
import { formatAmount, formatAmountShort, parseAmount } from './amount.ts'
import { refusal, seeded } from './test/support.ts'

describe('parseAmount', () => {
  const spellings = {
    '0': ['0', '0.00', '0e999999999999'],
    '0.5': ['.5', ',5', '0,500', '+0.5', '5E-1', '"0.5"'],
    '1.5': ['1.5', '1,5', '1.500', '１．５', '١٫٥', '۱.۵', '१.५', '𝟙.𝟝', '1。5', '\u200e1.\u200b5'],
    '2': ['2.', '2,', '002', '2eth', '2 Ether', 'ETH 2', 'Ξ2'],
    '0.25': ['\u00a00.25 ETH\n', '0.25\u2009eth'],
    '0.1': ['0.10000000000000000000'],
    '0.0000001': ['1e-7', '1e\u22127', '0.000 000 1'],
    '1.000000000000000001': ['1.000000000000000001', '1,000000000000000001'],
    '1234.5': ['1\u202f234,5', "1'234.5", '1’234.5', '1_234.5', '١٬٢٣٤٫٥', '1,2345E+03'],
    '1234.56': ['1,234.56', '1.234,56'],
    '1234.567': ['1234,567', '1 234,567'],
    '1000000': ['1,000,000', '1.000.000', '10,00,000', '1 000 000'],
  }
  it.each(Object.entries(spellings))('reads %s however it is typed', (clean, typed) => {
    for (const text of typed) expect(parseAmount(text), text).toBe(parseEther(clean))
  })

  const refusals = {
    'ambiguous: it could mark decimals or thousands': ['1,500', '999,000 ETH', '１，５００'],
    'more than 18 decimals': ['0.0000000000000000015', '1e-19', '1e-99999999999'],
    negative: ['-1', '\u22121', '(1.5)', '1-', '-1 ETH'],
    'misplaced separators': ['1.2.3', '1,23.5', '1 5', "1'5", '1,234.567,8', '0,500.5', '1..5', '1,234 567.8'],
    'not in ETH': ['$20', '20 €', '5 gwei', '5 WETH', '5k', 'USDC 5'],
    'not a number': ['.', 'NaN', 'Infinity', '0x10', '10²', '1½', '1+1', 'ETH'],
    'too large': ['1e60', '1e99999999999999999999', '9'.repeat(100)],
    'too long': ['1'.repeat(1000)],
    backwards: ['\u202e12'],
    empty: ['', ' \u200b\n'],
  }
  it.each(Object.entries(refusals))('refuses with "%s"', (cause, typed) => {
    for (const text of typed)
      expect(
        refusal(() => parseAmount(text)),
        text,
      ).toContain(cause)
  })

  it("follows a token's decimals and symbol", () => {
    expect(parseAmount('1,5 usdc', 6, 'USDC')).toBe(1_500_000n)
    expect(parseAmount('7.0', 0, 'SEAT')).toBe(7n)
    expect(refusal(() => parseAmount('7.5', 0, 'SEAT'))).toContain('no decimals')
    expect(refusal(() => parseAmount('1 ETH', 6, 'USDC'))).toContain('not in USDC')
  })

  it('never takes digits of the amount for the symbol', () => {
    expect(parseAmount('2 1INCH', 0, '1INCH')).toBe(2n)
    expect(parseAmount('100', 0, '00')).toBe(100n)
    refusal(() => parseAmount('21INCH', 0, '1INCH'))
  })

  it('takes the largest uint256 and nothing above', () => {
    expect(parseAmount(`${maxUint256}`, 0)).toBe(maxUint256)
    expect(refusal(() => parseAmount(`${maxUint256 + 1n}`, 0))).toContain('too large')
  })

  it.each(['en-US', 'de-DE', 'de-CH', 'fr-FR', 'en-IN', 'ar-EG', 'fa-IR', 'bn-BD'])(
    'reads what %s writes',
    (locale) => {
      const { format } = new Intl.NumberFormat(locale, { minimumFractionDigits: 2 })
      const check = (cents) => void expect(parseAmount(format(formatUnits(cents, 2)), 2)).toBe(cents)
      fc.assert(fc.property(fc.bigInt(0n, 10n ** 14n), check), seeded(100))
    },
  )
})

describe('formatting', () => {
  it('S3: an exact amount equals what viem writes, and pastes back', () => {
    const property = fc.property(fc.bigInt(0n, maxUint256), fc.nat(77), fc.nat(255), (large, shift, decimals) => {
      const value = large / 10n ** BigInt(shift)
      expect(formatAmount(value, decimals)).toBe(formatUnits(value, decimals))
      expect(parseAmount(formatAmount(value, decimals), decimals)).toBe(value)
    })
    fc.assert(property, seeded())
  })

  it.each([
    [0n, 18, '0'],
    [1n, 18, '<0.000001'],
    [10n ** 12n, 18, '0.000001'],
    [2n * 10n ** 18n - 1n, 18, '1.999999'],
    [10n ** 42n, 18, `1${'0'.repeat(24)}`],
    [1n, 2, '0.01'],
  ])('S3: a list shows %s units with %s decimals as %s', (value, decimals, shown) => {
    expect(formatAmountShort(value, decimals)).toBe(shown)
  })
})
