import { getAddress } from 'viem'
import { usdc } from 'viem/tokens'
import { expect, test } from 'vitest'
import { imitated } from './imitation.ts'
import { mainTokens } from './main-tokens.ts'

const known = mainTokens(1)
const stranger = (symbol, name = '') => ({ address: getAddress(`0x${'12'.repeat(20)}`), symbol, name, decimals: 6 })

test.each([
  ['USDC', 'USDC'],
  ['usdc ', 'USDC'],
  ['UЅDС', 'USDC'],
  ['ＵＳＤＣ', 'USDC'],
  ['U\u200bSDC', 'USDC'],
  ['$USDC', 'USDC'],
  ['ĖTH', 'ETH'],
  ['DAl', 'DAI'],
  ['PEPE', null],
  ['', null],
])('a stranger called %j is taken for %s', (symbol, model) => {
  expect(imitated(stranger(symbol), known, 'ETH')).toBe(model)
})

test('a name imitates too, and the real token does not', () => {
  expect(imitated(stranger('X', 'Tether USD'), known, 'ETH')).toBe('USDT')
  expect(known.map((token) => imitated(token, known, 'ETH'))).toEqual(known.map(() => null))
})

test.each([1, 10, 8453, 42161, 11155111])(
  'the main tokens of chain %i have checksums, and USDC is as viem has it',
  (id) => {
    for (const { address } of mainTokens(id)) expect(address).toBe(getAddress(address))
    expect(mainTokens(id)[0]).toMatchObject({ symbol: 'USDC', address: usdc(id).address, decimals: usdc(id).decimals })
  },
)
