import { maxUint256 } from 'viem'
import { expect, it } from 'vitest'
import { refusal } from './test/support.ts'
import { parseTokenId } from './token-id.ts'

it.each(['1234', ' #1,234\n', '0X4D2', '１２３４'])('reads the token id %j', (text) => {
  expect(parseTokenId(text)).toBe(1234n)
})

it('keeps every digit of the largest id, and refuses the next', () => {
  expect(parseTokenId(`${maxUint256}`)).toBe(maxUint256)
  expect(refusal(() => parseTokenId(`${maxUint256 + 1n}`))).toContain('too large')
})

it.each(['-1', '1.5', '1,5', '1.2E+30', '12…89', '0x'])('refuses the token id %j', (text) => {
  expect(refusal(() => parseTokenId(text))).toContain('whole number')
})
