import fc from 'fast-check'
import { expect, it } from 'vitest'
import { readNumber, readNumberList } from './numbers.ts'

it('reads a whole number as any locale groups it', () => {
  const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH')
  const property = fc.property(fc.nat(), locales, (value, locale) => readNumber(value.toLocaleString(locale)) === value)
  fc.assert(property, { seed: 1 })
  expect([' 1e6 ', '−3', '１６'].map((text) => readNumber(text))).toEqual([1_000_000, -3, 16])
})

it('reads a decimal point or comma', () => {
  const read = ['9.3', '9,3', '12.420', '0,125', '.5', '1,000,000'].map((text) => readNumber(text, 'decimal'))
  expect(read).toEqual([9.3, 9.3, 12.42, 0.125, 0.5, 1_000_000])
})

it('reads a list', () => expect(readNumberList('64,16; 32  16, 1e3,')).toEqual([16, 32, 64, 1000]))

it.each([
  [() => readNumber(''), 'whole number'],
  [() => readNumber('1.5'), 'whole number'],
  [() => readNumber('0x10'), 'whole number'],
  [() => readNumber('1e999', 'decimal'), 'Enter a number'],
  [() => readNumber('9,300', 'decimal'), 'Write 9300 or 9.300'],
  [() => readNumberList('1,024, 2,048'), 'write 1000 and not 1,000'],
])('says what is wrong (%#)', (read, cause) => expect(read).toThrow(cause))
